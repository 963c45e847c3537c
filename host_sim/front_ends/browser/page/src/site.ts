// What tools/web/site.py has written into index.html.

import { byId } from "./dom";

/** How one person shares the keyboard. See host_sim/front_ends/seats.py. */
export interface Seat {
  title: string;
  /** What is printed on the key for each action. */
  caps: Record<string, string>;
  /** Each as the key that does the same for someone alone. */
  keys: Record<string, string> | null;
}

export const site: {
  title: string;
  /** That of a site which was made for another program, and otherwise null. */
  program: string | null;
  /** It is neither another program nor behind a launcher. */
  isPlainTetris: boolean;
  hasTetris: boolean;
  hasBoardFiles: boolean;
  boardVendors: number[];
  keys: string[];
  alone: Seat;
  sideBySide: [Seat, Seat];
  pins: Record<string, string>;
} = JSON.parse(byId("site").textContent ?? "");
