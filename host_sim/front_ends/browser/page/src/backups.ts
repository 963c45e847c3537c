// Exports and imports the saves, as the files of `tetris scores`.

import type { Board } from "./board";
import { fromHex, toHex } from "./bytes";
import { confirm } from "./dialog";
import { byId, download, list, make, onChosen } from "./dom";
import { notify } from "./notice";
import { Shelf } from "./shelf";
import { onOtherTabWrite, read, write } from "./storage";

const MORE_THAN_ANY_BACKUP = 8192;

function column(title: string, lines: string[]): HTMLElement {
  return make("div", "", make("b", "", title), list(lines.length ? lines : ["Nothing yet"]));
}

/** Only the game can read its saves, so `runGame` brings it back if a lesson is running. */
export function setUpBackups(board: Board, runGame: () => void): void {
  const shelf = new Shelf("earlier-saves");
  let offer = { name: "", hex: "" };

  function showEarlierSaves(): void {
    const bringBack = ({ value }: { value: string }) => compare("The earlier copy", value);
    const rows = shelf.rows(bringBack, showEarlierSaves);
    const heading = rows.length ? [make("h3", "", "What imports have replaced")] : [];
    byId("earlier-saves").replaceChildren(...heading, ...rows);
  }

  function compare(name: string, hex: string): void {
    offer = { name, hex };
    runGame();
    board.order("compare", hex);
  }

  byId("export").onclick = () => {
    runGame();
    board.order("export");
  };
  board.on("exported", (hex) => {
    if (hex) download("tetris.sav", fromHex(hex));
    else notify("There is nothing to export yet. Play a game first.");
  });

  byId("import").onclick = () => byId("backup-file").click();
  onChosen("backup-file", async ([file]) => {
    if (!file) return;
    try {
      const start = await file.slice(0, MORE_THAN_ANY_BACKUP).arrayBuffer();
      compare(file.name, toHex(new Uint8Array(start)));
    } catch {
      notify(`${file.name} could not be read. Your saves are unchanged.`);
    }
  });
  board.on("refused", (reason) => notify(`${offer.name} ${reason}. Your saves are unchanged.`));
  board.on("compared", async ({ own, offered }) => {
    const sides = make("div", "sides", column("You have now", own), column(offer.name, offered));
    const promise = "What you have now is kept under Saves, where you can bring it back.";
    if (await confirm("Replace your saves?", [sides, promise], "Replace")) {
      board.order("import", offer.hex);
    }
  });
  board.on("imported", ({ replaced, summary }) => {
    if (replaced && summary.length && !shelf.add(replaced, summary)) {
      download("tetris-replaced.sav", fromHex(replaced)); // the storage has no room for it
    }
    showEarlierSaves();
    notify(`${offer.name} has been imported.`);
  });

  // Release 1.1 kept one copy, with no date.
  const onlyCopy = read("replaced");
  if (onlyCopy && shelf.add(onlyCopy, ["Your saves before an import"], 0)) write("replaced", null);
  onOtherTabWrite((key) => key === shelf.key && showEarlierSaves());
  showEarlierSaves();
}
