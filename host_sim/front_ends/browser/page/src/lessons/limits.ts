// What a project may hold. All of it has to fit the browser's storage, several times over.

import { Refusal } from "../notice";

export const MOST_FILES = 60;
export const MOST_KIB = 256;

// Letters that every board can store, and an ending.
const NAME = /^(\w[\w .-]{0,40}\/){0,4}\w[\w .-]{0,40}\.\w{1,8}$/;
const TAKEN = /^(firmware[/.]|boot\.py$)/i;
const LITTER = /(^|\/)(\.|__pycache__\/|__MACOSX\/|venv\/|thumbs\.db$|desktop\.ini$)/i;

export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

export function isUsableName(path: string): boolean {
  return NAME.test(path) && !TAKEN.test(path);
}

export function checkName(path: string): void {
  if (TAKEN.test(path)) throw new Refusal(`The kit needs the name ${path} itself.`);
  if (!NAME.test(path)) {
    throw new Refusal(`"${path}" cannot be a file's name. Use a to z and digits, as in ship.py.`);
  }
}

export function checkSizes(what: string, sizes: number[]): void {
  if (sizes.length > MOST_FILES) throw new Refusal(`${what} has more than ${MOST_FILES} files.`);
  if (sizes.reduce((sum, size) => sum + size, 0) > MOST_KIB * 1024) {
    throw new Refusal(`${what} is larger than the limit of ${MOST_KIB} KiB.`);
  }
}

export function isText(bytes: Uint8Array): boolean {
  try {
    return !new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0");
  } catch {
    return false;
  }
}

export function checkSource(path: string, bytes: Uint8Array): void {
  if (path.endsWith(".py") && !isText(bytes)) {
    throw new Refusal(`${path} is not UTF-8 text. Save it as that.`);
  }
}
