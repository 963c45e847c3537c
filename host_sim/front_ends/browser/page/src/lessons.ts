// The Lessons panel: choose, change, run and download a program.

import type { Board } from "./board";
import { byId, download, notify } from "./dom";
import type { Editor } from "./editor";
import { onOtherTabWrite, read, write } from "./storage";

export interface Lesson {
  name: string;
  title: string;
  source: string;
  /** HTML that the build has made of the tutorial. */
  text: string;
}

const MOST_OUTPUT = 8000;
// The last line of the program that a traceback names, and the error under it.
const FAULT = /File "main\.py", line (\d+).*\n(?: {2}File "(?!main\.py").*\n)*(\S.*)\n/g;

export class Lessons {
  private editor: Editor | undefined;
  private loading: Promise<void> | undefined;
  private running: { name: string; source: string } | undefined;
  private unshown = "";
  private readonly chooser = byId<HTMLSelectElement>("lesson");
  private readonly output = byId("output");

  constructor(
    board: Board,
    private readonly lessons: Lesson[],
    private readonly runProgram: (name: string, source: string) => void,
  ) {
    this.chooser.append(...lessons.map(({ title, name }) => new Option(title, name)));
    this.chooser.value = read("lesson") ?? "";
    if (!this.chooser.value) this.chooser.selectedIndex = 0;
    this.chooser.onchange = () => {
      write("lesson", this.chooser.value);
      this.editor?.open(this.source());
      this.showText();
    };
    this.showText();
    byId("run").onclick = () => this.run();
    byId("download").onclick = () => download("main.py", this.source());
    byId("original").onclick = () => this.editor?.replace(this.lesson().source);
    byId("editor").addEventListener("focusin", () => board.order("away"));
    onOtherTabWrite((key) => key === this.key() && this.editor?.open(this.source()));
    board.on("printed", (text) => {
      if (!this.unshown) requestAnimationFrame(() => this.print());
      this.unshown = (this.unshown + text).slice(-MOST_OUTPUT);
    });
  }

  open(): void {
    this.loading ??= import("./editor").then(
      ({ Editor }) => {
        const keep = (text: string) =>
          write(this.key(), text === this.lesson().source ? null : text);
        this.editor = new Editor(byId("editor"), keep, () => this.run());
        this.editor.open(this.source());
      },
      () => notify("The editor could not be fetched. Reload the page to try again."),
    );
  }

  private lesson(): Lesson {
    return this.lessons[this.chooser.selectedIndex] as Lesson;
  }

  private showText(): void {
    byId("lesson-text").innerHTML = this.lesson().text;
    byId("lesson-text").scrollTop = 0;
  }

  private key(): string {
    return `edits/${this.lesson().name}`;
  }

  private source(): string {
    return read(this.key()) ?? this.lesson().source;
  }

  private run(): void {
    this.running = { name: this.lesson().name, source: this.source() };
    this.output.textContent = "";
    this.unshown = "";
    byId("fault").textContent = "";
    this.editor?.showFault(null);
    this.runProgram(this.running.name, this.running.source);
  }

  private print(): void {
    const all = (this.output.textContent + this.unshown).slice(-MOST_OUTPUT);
    this.unshown = "";
    this.output.textContent = all;
    this.output.scrollTop = this.output.scrollHeight;
    const [, line, error] = [...all.matchAll(FAULT)].at(-1) ?? [];
    if (!this.running || !error) return;
    const code = this.running.source.split("\n")[Number(line) - 1]?.trim() ?? "";
    const fault = `Line ${line}: ${error}\n${code}`;
    if (byId("fault").textContent === fault) return;
    byId("fault").textContent = fault;
    if (this.editor?.text === this.running.source) this.editor.showFault(Number(line));
  }
}
