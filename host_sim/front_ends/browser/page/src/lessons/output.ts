// What a program prints, and the box for its errors.

import type { Board } from "../board";
import { textOfHex } from "../bytes";
import { byId } from "../dom";
import type { Files } from "../messages";
import { errorIn, placeOf } from "./blame";

const MOST_OUTPUT = 8000;
const MISSING_FILE = /^The board has no file (.*?)\. A file/m; // from host_sim/own_program.py

export class Output {
  /** Those of the program whose news is shown, or null. */
  private files: Files | null = null;
  private printed = "";
  private isDue = false;

  constructor(
    board: Board,
    private readonly showLine: (path: string, line: number, asRun: string) => void,
  ) {
    board.on("printed", (text) => {
      if (!this.files) return;
      this.printed = (this.printed + text).slice(-MOST_OUTPUT);
      const missing = text.match(MISSING_FILE)?.[1]?.replace(/sprite$/, "png");
      if (missing) byId("fault").append(`\nThe project has no file ${missing}. Add it with +.`);
      if (!this.isDue) requestAnimationFrame(() => this.print());
      this.isDue = true;
    });
    board.on("traceback", (text) => this.showTraceback(text));
    board.on("failed", (reason) => this.showIfFirst(`The kit has stopped: ${reason}.`));
    board.on("program", (state) => {
      // An error for which no memory was left comes with no traceback.
      if (state === "crashed") this.showIfFirst(this.printed.trim().split("\n").at(-1) ?? "");
    });
  }

  /** Clear it. With null, it also stays clear. */
  follow(files: Files | null): void {
    this.files = files;
    this.printed = "";
    this.print();
    byId("fault").textContent = "";
  }

  showError(text: string): void {
    byId("fault").textContent = text;
    byId("fault").scrollIntoView({ block: "nearest" });
  }

  private showIfFirst(text: string): void {
    if (this.files && !byId("fault").textContent) this.showError(text);
  }

  private showTraceback(text: string): void {
    const { files } = this;
    if (!files) return;
    const place = placeOf(text, files);
    if (!place) {
      this.showError(errorIn(text));
      return;
    }
    const { path, line } = place;
    const source = files[path] ?? "";
    const code = textOfHex(source).split("\n")[line - 1]?.trim() ?? "";
    this.showLine(path, line, source);
    const where = `Line ${line}${path === "main.py" ? "" : ` of ${path}`}`;
    this.showError(`${where}: ${errorIn(text)}\n${code}`);
  }

  private print(): void {
    this.isDue = false;
    const output = byId("output");
    output.textContent = this.printed;
    output.scrollTop = output.scrollHeight;
  }
}
