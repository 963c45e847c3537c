// Keeps the running program's flash in storage. shared_flash.py is the other end.

import type { Board } from "./board";
import { notify } from "./dom";
import type { Files } from "./messages";
import { onOtherTabWrite, read, write } from "./storage";

function isHex(text: unknown): boolean {
  return typeof text === "string" && text.length % 2 === 0 && !/[^0-9a-f]/.test(text);
}

function areSame(one: Files, other: Files): boolean {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

export class Flash {
  private key: string | null = null;

  constructor(board: Board) {
    board.on("save", ({ expected, files }) => {
      if (!this.key) return;
      const accepted = areSame(this.files(), expected);
      if (accepted) write(this.key, JSON.stringify(files));
      board.order("stored", this.files(), accepted);
    });
    onOtherTabWrite((key) => key === this.key && board.order("stored", this.files(), null));
  }

  /** Each program has a flash of its own. With no name, it starts empty and keeps nothing. */
  open(program: string | null): Files {
    this.key = program && `flash/${program}`;
    return this.files();
  }

  private files(): Files {
    const text = this.key && read(this.key);
    if (!this.key || !text) return {};
    try {
      const files = JSON.parse(text);
      if (files.constructor === Object && Object.values(files).every(isHex)) return files;
    } catch {
      // As for any other damage.
    }
    write(`damaged/${this.key}`, text);
    write(this.key, null);
    notify("The saves in this browser were damaged, and have been set aside.");
    return {};
  }
}
