// Exports and imports the saves, as the files of `tetris scores`.

import type { Board } from "./board";
import { byId, download, notify } from "./dom";
import { read, write } from "./storage";

const MORE_THAN_ANY_BACKUP = 8192;

function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Only the game can read its saves, so `runGame` brings it back if a lesson is running. */
export function setUpBackups(board: Board, runGame: () => void): void {
  const chooser = byId<HTMLInputElement>("backup-file");
  const undo = byId("undo-import");
  let name = "";

  function restore(from: string, hex: string): void {
    name = from;
    runGame();
    board.order("import", hex);
  }

  byId("export").onclick = () => {
    runGame();
    board.order("export");
  };
  board.on("exported", (hex) => {
    if (hex) download("tetris.sav", fromHex(hex));
    else notify("There is nothing to export yet. Finish or pause a game first.");
  });

  byId("import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      const start = await file.slice(0, MORE_THAN_ANY_BACKUP).arrayBuffer();
      restore(file.name, toHex(new Uint8Array(start)));
    } catch {
      notify(`${file.name} could not be read. Your saves are unchanged.`);
    }
    chooser.value = "";
  };
  board.on("refused", (reason) => notify(`${name} ${reason}. Your saves are unchanged.`));
  board.on("imported", ({ replaced }) => {
    if (replaced) write("replaced", replaced);
    undo.hidden = !read("replaced");
    notify(`${name} has been imported.`);
  });

  undo.hidden = !read("replaced");
  undo.onclick = () => restore("The earlier copy", read("replaced") ?? "");
}
