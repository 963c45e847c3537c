// What passes between the page and board.py.

/** From a file's name to its bytes in hex. */
export type Files = Record<string, string>;

export function areFiles(files: Files): boolean {
  const isHex = (text: unknown) =>
    typeof text === "string" && text.length % 2 === 0 && !/[^0-9a-f]/.test(text);
  return files.constructor === Object && Object.values(files).every(isHex);
}

export function areSame(one: Files, other: Files): boolean {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

/** A checked step of a script: its line, its word and its argument. */
export type Step = [number, string, unknown];

export interface Setup {
  /** What its flash holds. */
  files: Files;
  /** A program to run in place of the site's own, with its main.py. */
  program?: Files;
  seed?: number | null;
  /** To be obeyed before it is powered on. */
  orders?: Order[];
  /** It goes straight to versus. */
  is_second_kit?: boolean;
  /** A script to play, as fast as it goes, in place of taking orders. */
  steps?: Step[];
}

export type Order =
  | ["key", key: string, down: boolean]
  | ["touch", finger: string, button: string | null]
  | ["away"]
  | ["hidden", boolean]
  | ["caps", Record<string, string>]
  | ["received", hex: string]
  | ["leave_versus"]
  | ["inside", open: boolean, hidesSound: boolean]
  | ["stop_at_first_signal"]
  | ["pace", speed: number, stopped: boolean]
  | ["step"]
  | ["stored", Files, accepted: boolean | null]
  | ["state"]
  | ["export"]
  | ["compare", hex: string]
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
  /** Those that wait for time to go on. */
  presses: number;
}

/** Each key comes only when there is something new. */
export interface News {
  panel: Picture;
  hertz: number;
  led: number;
  pressed: string[];
  program: "running" | "ended" | "crashed";
  printed: string;
  traceback: string;
  /** Whether the rules have hold. It is null while Tetris is not running. */
  has_hold: boolean | null;
  /** Whether initials are being asked for. */
  typing: boolean;
  versus: boolean;
  /** To the link, in hex. */
  sent: string;
  save: { expected: Files; files: Files };
  inside: InsideReport;
  state: Record<string, unknown>;
  shot: string;
  script_ended: true;
  exported: string | null;
  compared: { own: string[]; offered: string[] };
  imported: { replaced: string | null; summary: string[] };
  refused: string;
  /** The interpreter is gone. */
  failed: string;
}
