// The browser's storage. Where that is blocked or full, values last until the page is closed.

import { notify } from "./notice";

const PREFIX = "ak-tetris/";
const unkept = new Map<string, string | null>();
let warned = false;

function warn(error: unknown): void {
  if (warned) return;
  warned = true;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  notify(
    `This browser's storage is ${isFull ? "full" : "blocked"}, so scores and edits last only ` +
      "until you leave the page. Export or download them to keep them.",
  );
}

export function read(key: string): string | null {
  if (unkept.has(key)) return unkept.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch (error) {
    warn(error);
    return null;
  }
}

/** What is not sound is set aside under another key, and counts as missing. */
export function readJson<Value>(key: string, isSound: (value: Value) => boolean): Value | null {
  const text = read(key);
  if (!text) return null;
  try {
    const value = JSON.parse(text);
    if (isSound(value)) return value;
  } catch {
    // As for any other damage.
  }
  write(`damaged/${key}`, text);
  write(key, null);
  notify("Some of what this browser has kept was damaged, and has been set aside.");
  return null;
}

/** Return whether it will outlast the page. */
export function write(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unkept.delete(key);
  } catch (error) {
    unkept.set(key, value);
    warn(error);
  }
  return !unkept.has(key);
}

export function onOtherTabWrite(take: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) take(key.slice(PREFIX.length));
  });
}
