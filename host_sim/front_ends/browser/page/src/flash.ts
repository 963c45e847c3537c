// Keeps the running program's flash in storage. shared_flash.py is the other end.

import type { Board } from "./board";
import { areFiles, areSame, type Files } from "./messages";
import { onOtherTabWrite, readJson, write } from "./storage";

export class Flash {
  private key: string | null = null;

  constructor(board: Board) {
    board.on("save", ({ expected, files }) => {
      if (!this.key) return;
      const accepted = areSame(this.files(), expected);
      if (accepted) write(this.key, JSON.stringify(files));
      board.order("stored", this.files(), accepted);
    });
    // A game in another window writes at every piece, so that can wait until the player is back.
    const catchUp = () => this.key && board.order("stored", this.files(), null);
    onOtherTabWrite((key) => key === this.key && document.hasFocus() && catchUp());
    addEventListener("focus", catchUp);
  }

  /** Each program has a flash of its own. With no name, it starts empty and keeps nothing. */
  open(program: string | null): Files {
    this.key = program && `flash/${program}`;
    return this.files();
  }

  private files(): Files {
    return (this.key && readJson(this.key, areFiles)) || {};
  }
}
