// Finds the line of a program that an error is about.

import type { Files } from "../messages";
import { sourcesIn } from "./board-files";

const FRAME = /^ {2}File "(.*)", line (\d+).*$/gm;

export interface Place {
  path: string;
  line: number;
}

/** Without its list of calls. */
export function errorIn(traceback: string): string {
  return traceback
    .replace(/^Traceback.*/, "")
    .replace(FRAME, "")
    .trim();
}

/** The platform finds some mistakes only later, when none of the program's lines is running. */
function earlierCause(error: string): ((line: string) => boolean) | null {
  const [, signal] = error.match(/signal (\w+) was sent to a task that was never added/) ?? [];
  const [, name, count] = error.match(/^TypeError: (\w+)\(\) (?:takes (\d+)|missing)/) ?? [];
  if (signal?.startsWith("BUTTON_")) return (line) => line.includes(".send_buttons_to(");
  if (signal) return (line) => new RegExp(`\\.(post|set)\\w*\\(.*, *${signal}\\b`).test(line);
  if (!name) return null;
  return (line) => {
    const parameters = line.match(new RegExp(`def ${name}\\((.*)\\)`))?.[1];
    const found = parameters?.split(",").filter((each) => each.trim()).length;
    return found !== undefined && (count === undefined || found === Number(count));
  };
}

export function placeOf(traceback: string, files: Files): Place | undefined {
  const frames = [...traceback.matchAll(FRAME)].map(([, path = "", line]) => ({
    path,
    line: Number(line),
  }));
  const own = frames.filter(({ path }) => Object.hasOwn(files, path));
  const isFromTheLoop = frames
    .slice(frames.indexOf(own.at(-1) as Place) + 1)
    .some(({ path }) => path.endsWith("firmware/system/loop.py"));
  const isCause = isFromTheLoop ? earlierCause(errorIn(traceback)) : null;
  const causes = sourcesIn(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => (isCause?.(line) ? [{ path, line: index + 1 }] : [])),
  );
  return causes[0] ?? own.at(-1);
}
