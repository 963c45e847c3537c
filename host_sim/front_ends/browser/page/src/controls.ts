// Passes keys, fingers and the tab's comings and goings to the board.

import type { Board } from "./board";
import { byId } from "./dom";

const ACTIVATING_KEYS = ["enter", "space"];

/** The name that the other front ends have for a key. */
function nameOf({ key, code }: KeyboardEvent): string {
  const isLatin = /^[ -~]+$/.test(key);
  const name = isLatin ? key.replace("Arrow", "") : code.replace("Key", "");
  return name === " " ? "space" : name.toLowerCase();
}

/** Whether the key belongs to the part of the page that has the focus. */
function isForPage(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (target.closest("select, .cm-editor, .scrolls")) return true;
  return target.matches("button, a") && ACTIVATING_KEYS.includes(nameOf(event));
}

function setUpKeys(board: Board, keys: string[]): void {
  const down = new Map<string, string>(); // by place, since Shift may change a key's name
  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    if (!keys.includes(name) || isForPage(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    down.set(event.code, name);
    board.order("key", name, true);
  });
  addEventListener("keyup", ({ code }) => {
    const name = down.get(code);
    if (name) board.order("key", name, false);
    down.delete(code);
  });
  // After a click, Space should drop the piece and not click again. Tab keeps its place.
  addEventListener("click", ({ target, detail }) => {
    if (detail && (target as HTMLElement).closest("button")) focusKit();
  });
}

function setUpButtons(board: Board): void {
  const buttons = document.querySelectorAll<HTMLElement>("[data-button]");
  for (const button of buttons) {
    const name = button.dataset.button ?? null;
    button.onpointerdown = ({ pointerId, button: which }) => {
      if (which !== 0) return;
      button.setPointerCapture(pointerId);
      board.order("touch", `finger ${pointerId}`, name);
    };
    button.onlostpointercapture = ({ pointerId }) =>
      board.order("touch", `finger ${pointerId}`, null);
    button.onclick = ({ detail }) => {
      if (detail) return; // only a screen reader's click comes without a pointer
      board.order("touch", "click", name);
      setTimeout(() => board.order("touch", "click", null), 50);
    };
    button.oncontextmenu = (event) => event.preventDefault();
  }
  board.on("pressed", (pressed) => {
    for (const button of buttons) {
      button.classList.toggle("down", pressed.includes(button.dataset.button ?? ""));
    }
  });
}

export function focusKit(): void {
  byId("kit").focus({ preventScroll: true });
}

export function setUpControls(board: Board, keys: string[]): void {
  setUpKeys(board, keys);
  setUpButtons(board);
  addEventListener("blur", () => board.order("away"));
  document.addEventListener("visibilitychange", () => board.order("hidden", document.hidden));
}
