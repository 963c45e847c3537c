// What passes between the page and board.py.

/** From a file's name to its bytes in hex. */
export type Files = Record<string, string>;
/** A checked step of a script: its line, its word and its argument. */
export type Step = [number, string, unknown];

export interface Setup {
  /** A program to run in place of the game. */
  source: string | null;
  seed: number | null;
  files: Files;
  /** A script to play, as fast as it goes, in place of taking orders. */
  steps: Step[] | null;
}

export type Order =
  | ["key", key: string, down: boolean]
  | ["touch", finger: string, button: string | null]
  | ["away"]
  | ["hidden", boolean]
  | ["inside", open: boolean]
  | ["pace", speed: number, stopped: boolean]
  | ["step"]
  | ["stored", Files, accepted: boolean | null]
  | ["state"]
  | ["export"]
  | ["import", hex: string];

export interface Picture {
  pixels: Uint8Array;
  /** null while the panel is off. */
  turns: number | null;
  contrast: number;
}

export interface Task {
  name: string;
  priority: number;
  queue: string[];
  timers: [signal: string, left: number, period: number][];
}

export type Signal = [time: number, sender: string, task: string, signal: string, value: number];

export interface InsideReport {
  time: number;
  screen: string | null;
  phase: string | null;
  tasks: Task[];
  signals: Signal[];
}

/** Each key comes only when there is something new. */
export interface News {
  panel: Picture;
  hertz: number;
  led: number;
  pressed: string[];
  program: "running" | "ended" | "crashed";
  printed: string;
  save: { expected: Files; files: Files };
  inside: InsideReport;
  state: Record<string, unknown>;
  shot: string;
  script_ended: true;
  exported: string | null;
  imported: { replaced: string | null };
  refused: string;
  /** The interpreter is gone. */
  failed: string;
}
