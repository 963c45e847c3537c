// Keeps what has been replaced, until the reader deletes it.

import { confirm } from "./dialog";
import { button, list, make } from "./dom";
import { readJson, write } from "./storage";

export interface Copy {
  /** As from Date.now(), or 0 if it is not known. */
  when: number;
  summary: string[];
  value: string;
}

export function timeOf({ when }: Copy): string {
  const format = { dateStyle: "medium", timeStyle: "short" } as const;
  return when ? new Date(when).toLocaleString(undefined, format) : "Some time ago";
}

function isCopy(copy: Copy): boolean {
  return typeof copy?.value === "string" && Array.isArray(copy.summary);
}

export class Shelf {
  constructor(readonly key: string) {}

  /** The newest first. */
  copies(): Copy[] {
    return readJson(this.key, (all: Copy[]) => all.every(isCopy)) ?? [];
  }

  /** Return whether it will outlast the page. */
  add(value: string, summary: string[], when = Date.now()): boolean {
    return write(this.key, JSON.stringify([{ when, summary, value }, ...this.without(value)]));
  }

  /** A row for each copy. `changed` is called when one has been deleted. */
  rows(bringBack: (copy: Copy) => void, changed: () => void): HTMLElement[] {
    return this.copies().map((copy) => {
      const remove = async () => {
        const content = [timeOf(copy), list(copy.summary), "It cannot be had back."];
        if (!(await confirm("Delete this copy?", content, "Delete"))) return;
        write(this.key, JSON.stringify(this.without(copy.value)));
        changed();
      };
      const about = make("div", "", make("b", "", timeOf(copy)), list(copy.summary));
      const buttons = [button("Bring back", () => bringBack(copy)), button("Delete", remove)];
      return make("div", "copy", about, make("div", "tools small", ...buttons));
    });
  }

  private without(value: string): Copy[] {
    return this.copies().filter((copy) => copy.value !== value);
  }
}
