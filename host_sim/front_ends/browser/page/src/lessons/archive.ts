// A project outside the page: a folder, a zip of one, or some loose files.

import { unzipSync, zipSync } from "fflate";
import { type Bytes, fromHex, toHex } from "../bytes";
import type { Files } from "../messages";
import { Refusal } from "../notice";
import { checkSizes, checkSource, isLitter, isUsableName, MOST_KIB } from "./limits";

export interface Opened {
  title: string;
  files: Files;
  /** Those whose names a project cannot have. */
  leftOut: string[];
}

export function zipOf(files: Files, folder = ""): Bytes {
  const entries = Object.entries(files).map(([path, hex]) => [folder + path, fromHex(hex)]);
  return zipSync(Object.fromEntries(entries), { level: 9 }) as Bytes;
}

export function openZip(name: string, zip: Uint8Array): Opened {
  const sizes: number[] = [];
  function filter(entry: { name: string; size: number; originalSize: number }): boolean {
    if (entry.name.endsWith("/") || isLitter(entry.name)) return false;
    sizes.push(Math.max(entry.size, entry.originalSize));
    checkSizes(name, sizes); // before it is unpacked
    return true;
  }
  try {
    return projectIn(name, Object.entries(unzipSync(zip, { filter })));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${name} is damaged, or was cut short.`);
  }
}

export async function bytesOf(file: File): Promise<Bytes> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal(`${file.name} could not be read.`);
  }
}

export async function openFiles(chosen: File[]): Promise<Opened> {
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  const first = chosen[0] as File;
  const name = pathOf(first).split("/")[0] ?? "";
  if (chosen.length === 1 && /\.zip$/i.test(name)) {
    if (first.size > 4 * MOST_KIB * 1024) checkSizes(name, [first.size]); // it may hold litter
    return openZip(name, await bytesOf(first));
  }
  const files = chosen.filter((file) => !isLitter(pathOf(file).replace(/^[^/]*\//, "")));
  checkSizes(
    name,
    files.map(({ size }) => size),
  );
  const read = async (file: File): Promise<[string, Bytes]> => [pathOf(file), await bytesOf(file)];
  return projectIn(name, await Promise.all(files.map(read)));
}

/** The program begins at the main.py nearest the top, or else at its only Python file. */
function projectIn(name: string, entries: [string, Uint8Array][]): Opened {
  const scripts = entries.map(([path]) => path).filter((path) => path.endsWith(".py"));
  const mains = scripts.filter((path) => /(^|\/)main\.py$/.test(path));
  const main = scripts.length === 1 ? scripts[0] : mains.sort((a, b) => a.length - b.length)[0];
  if (!main) throw new Refusal(`${name} has no main.py, which is where a program begins.`);
  const folder = main.replace(/[^/]*$/, "");
  const opened: Opened = { title: "", files: {}, leftOut: [] };
  for (const [whole, bytes] of entries) {
    const path = whole === main ? "main.py" : whole.slice(folder.length);
    if (whole.startsWith(folder) && isUsableName(path)) {
      checkSource(whole, bytes);
      opened.files[path] = toHex(bytes);
    } else {
      opened.leftOut.push(whole);
    }
  }
  const title = folder.split("/").at(-2) ?? (scripts.length === 1 && !mains.length ? main : name);
  return { ...opened, title: title.replace(/\.\w+$/, "").slice(0, 40) };
}
