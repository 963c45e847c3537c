// What tools/web/board_files.py has decided. It is fetched only when a board has been chosen.

import type { Files } from "../messages";

export interface KnownBoard {
  /** As in os.uname().machine. */
  machines: string[];
  oldest: [number, number];
  /** The name of the build that has the site's game, and of the one for the editor's programs. */
  game: string;
  platform: string;
  bytesForSaves: number[];
}

export interface Recipe {
  boards: KnownBoard[];
  builds: Record<string, Files>;
  /** The usual drivers of a panel, for a program that imports one. */
  drivers: Files;
  /** The programs of tools/on_board, and how they mark their reports. */
  onBoard: Record<"probe" | "watchdog" | "prepare" | "survey" | "writer", string>;
  reportMark: string;
  endedBySoftReset: string[];
  manifest: string;
  manifestLine: string;
  config: string;
  /** Each path that is the firmware's, with the checksums of the source that may lie there. */
  claimed: Record<string, number[]>;
  /** A pattern for the paths of compiled code, which is of no use under another name. */
  compiled: string;
  littlefs: { largestInline: number; pointerBytes: number; namesPerPair: number };
}
