// What a program prints, and the box for its errors.

import type { Board } from "../board";
import { textOfHex } from "../bytes";
import { byId } from "../dom";
import type { Files } from "../messages";

const MOST_OUTPUT = 8000;
const FRAME = /^ {2}File "(.*)", line (\d+).*$/gm;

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
    const error = text
      .replace(/^Traceback.*/, "")
      .replace(FRAME, "")
      .trim();
    const ownFrames = [...text.matchAll(FRAME)].filter(([, path]) =>
      Object.hasOwn(files, `${path}`),
    );
    const [, path, line] = ownFrames.at(-1) ?? [];
    if (!path) {
      this.showError(error);
      return;
    }
    const source = files[path] ?? "";
    const code = textOfHex(source).split("\n")[Number(line) - 1]?.trim() ?? "";
    this.showLine(path, Number(line), source);
    this.showError(`Line ${line}${path === "main.py" ? "" : ` of ${path}`}: ${error}\n${code}`);
  }

  private print(): void {
    this.isDue = false;
    const output = byId("output");
    output.textContent = this.printed;
    output.scrollTop = output.scrollHeight;
  }
}
