// Runs the programs of tools/on_board on a board, as tools/board/board_link.py does on a PC.

import { fromHex, toBase64 } from "../bytes";
import type { Recipe } from "./recipe";
import { ANSWER_MS, BoardError, type Repl } from "./repl";

const COPY_MS = 20_000; // erasing flash stops the CPU
const PIECE_BYTES = 768; // of a file, in one statement
const PROGRAM_BYTES = 3000; // small programs, for small heaps

export type Report = [kind: string, ...items: unknown[]];
/** A function of `os` that takes paths, and those paths. */
export type Step = string[];

/** For text and lists of text, JSON is Python too. */
export const literal = JSON.stringify;

export class Link {
  constructor(
    private readonly repl: Repl,
    readonly recipe: Recipe,
  ) {}

  /** Return its reports. */
  async run(source: string, silenceMs = ANSWER_MS): Promise<Report[]> {
    const reports: string[] = [];
    await this.repl.start(source);
    await this.repl.follow((line) => {
      const [, report] = line.split(this.recipe.reportMark);
      if (report) reports.push(report);
      return Boolean(report);
    }, silenceMs);
    try {
      return reports.map((report) => JSON.parse(report));
    } catch {
      throw new BoardError("garbled answers. Does its boot.py start something that prints?");
    }
  }

  /** Clear away what the board was running. */
  async startAfresh(): Promise<void> {
    const { onBoard, endedBySoftReset } = this.recipe;
    let [platform, hasRunSomething]: Report = ["", true];
    try {
      [platform, hasRunSomething] = (await this.run(onBoard.probe))[0] ?? ["", true];
      await this.run(onBoard.watchdog);
    } catch (error) {
      if (!(error instanceof BoardError)) throw error; // its heap may be full
    }
    if (hasRunSomething && !endedBySoftReset.includes(platform)) {
      await this.repl.softReset();
      await this.run(onBoard.watchdog);
    }
    await this.run(onBoard.prepare);
  }

  /** Take the steps, and then write the files. `progress` gets the share that is done. */
  async copy(steps: Step[], files: [string, string][], progress: (share: number) => void) {
    const statements = steps.map((step) => `writer.do(*${literal(step)})`);
    for (const [path, hex] of files) {
      const bytes = fromHex(hex);
      statements.push(`writer.open(${literal(path)})`);
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        statements.push(`writer.write(b"${toBase64(bytes.subarray(start, start + PIECE_BYTES))}")`);
      }
      statements.push("writer.close()");
    }
    await this.run(this.recipe.onBoard.writer);
    let program = "";
    for (const [index, statement] of statements.entries()) {
      program += `${statement}\n`;
      if (program.length < PROGRAM_BYTES) continue;
      await this.run(program, COPY_MS);
      program = "";
      progress(index / statements.length);
    }
    await this.run(`${program}writer.finish()\ndel writer`, COPY_MS);
  }

  /** The board is gone before it can answer. */
  async restart(): Promise<void> {
    try {
      await this.repl.start("import machine, time\ntime.sleep_ms(100)\nmachine.reset()");
      await this.repl.follow(() => false, 500);
    } catch {
      // So no answer is wrong.
    }
  }
}
