// Passes the keys, and the tab's comings and goings, to the kits.

import { focusKit } from "./dom";
import type { Kit } from "./kit";
import { dismissNotice } from "./notice";
import { site } from "./site";

const ACTIVATING_KEYS = ["enter", "space"];
const FOR_INITIALS = /^([a-z0-9.-]|backspace)$/;

/** The name that the other front ends have for a key. */
function nameOf({ key, code }: KeyboardEvent): string {
  const isLatin = /^[ -~]+$/.test(key);
  const name = isLatin ? key.replace("Arrow", "") : code.replace("Key", "");
  return name === " " ? "space" : name.toLowerCase();
}

/** Whether the key belongs to a part of the page that was reached with Tab. */
function isForControl(target: HTMLElement, name: string): boolean {
  if (target.closest("select, .scrolls, .prose")) return true;
  return target.matches("button, a, input") && ACTIVATING_KEYS.includes(name);
}

export function setUpKeys(kits: () => Kit[]): void {
  const down = new Map<string, [Kit, string]>(); // by place, since Shift may change a key's name
  let clicked: EventTarget | null = null; // what has the focus only because of a click

  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const target = event.target as HTMLElement;
    if (target.closest("dialog")) return;
    if (name === "escape" && dismissNotice()) return;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest(".cm-editor")) return;
    if (name === "tab") clicked = null;
    if (target !== clicked && isForControl(target, name)) return;
    for (const kit of kits()) {
      const key = kit.keyFor(name);
      if (!key || !(site.keys.includes(key) || (kit.takesLetters() && FOR_INITIALS.test(key)))) {
        continue;
      }
      event.preventDefault();
      if (target === clicked) focusKit();
      if (event.repeat) return;
      down.set(event.code, [kit, key]);
      kit.noteDevice(true);
      kit.board.order("key", key, true);
    }
  });
  addEventListener("keyup", ({ code }) => {
    const [kit, key] = down.get(code) ?? [];
    if (key) kit?.board.order("key", key, false);
    down.delete(code);
  });

  // After a click, Space should drop the piece and not click again, nor an arrow change a list.
  addEventListener("click", ({ detail }) => {
    if (detail) clicked = document.activeElement;
  });
  addEventListener("pointerdown", ({ target }) => {
    clicked = (target as HTMLElement).closest("select"); // whose click not every browser reports
  });

  addEventListener("blur", () => {
    for (const { board } of kits()) board.order("away");
  });
  document.addEventListener("visibilitychange", () => {
    for (const { board } of kits()) board.order("hidden", document.hidden);
  });
}
