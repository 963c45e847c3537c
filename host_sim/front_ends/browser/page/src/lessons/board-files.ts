// Which of a project's files a board gets, be it the kit on the page or a real one.

import { fromHex, textOfHex, toHex } from "../bytes";
import type { Files } from "../messages";
import type { Course } from "./course";
import { isPicture, spriteFile, spriteOf } from "./sprites";

/** The others, such as tests and a README, only go along when the project is downloaded. */
export function isForBoard(path: string, course: Course): boolean {
  const never = new RegExp(`^(${course.neverOnBoard})$`, "i");
  return !path
    .replace(/\.py$/, "")
    .split("/")
    .some((part) => never.test(part));
}

export function onlyForBoard(files: Files, course: Course): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => isForBoard(path, course)));
}

export function sourcesIn(files: Files): [path: string, text: string][] {
  const scripts = Object.entries(files).filter(([path]) => path.endsWith(".py"));
  return scripts.map(([path, hex]) => [path, textOfHex(hex)]);
}

/** In a program that uses sprites, each PNG becomes one. */
export async function boardFiles(project: Files, course: Course): Promise<Files> {
  const files = onlyForBoard(project, course);
  const hasSprites = sourcesIn(files).some(
    ([, text]) => text.includes("sprite") && text.includes("firmware"),
  );
  const converted = Object.entries(files).map(async ([path, hex]) => {
    if (path.endsWith(".py")) return [path, hex.replace(/^efbbbf/, "")]; // a byte order mark
    if (!(hasSprites && isPicture(path))) return [path, hex];
    const sprite = await spriteOf(path, fromHex(hex), course.spriteLimits);
    return [path.replace(/\w+$/, "sprite"), toHex(spriteFile(sprite))];
  });
  return Object.fromEntries(await Promise.all(converted));
}
