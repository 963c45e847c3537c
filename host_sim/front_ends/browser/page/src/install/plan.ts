// Works out all that will change on a board, before anything is touched.
//
// The tables come from tools/board/leftovers.py and plan.py, which follow them for `tetris flash`.
// A test gives both tools the same board, and expects the same files on it afterwards.

import { hexOfText, textOfHex } from "../bytes";
import type { Files } from "../messages";
import type { Step } from "./link";
import type { KnownBoard, Recipe } from "./recipe";
import { checksumOf, type Survey } from "./survey";

export interface Plan {
  /** All that the board is to hold, with the manifest. */
  files: [path: string, hex: string][];
  changed: [path: string, hex: string][];
  /** What is done before the changed files are written. */
  steps: Step[];
  /** Someone's own files that are in the way: their new names, or else they go to the computer. */
  renamed: Map<string, string>;
  toComputer: string[];
  /** Below 0 if it does not fit. */
  spareBytes: number;
}

/** Each before those inside it. */
function foldersOf(paths: Iterable<string>): string[] {
  const above = (path: string) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  return [...new Set([...paths].flatMap(above))].sort();
}

function listedFiles(survey: Survey, recipe: Recipe): Map<string, number> {
  const text = textOfHex(survey.contents.get(recipe.manifest) ?? "");
  const lines = [...text.matchAll(new RegExp(recipe.manifestLine, "gm"))];
  return new Map(
    lines.map(([, checksum = "", path = ""]) => [path, Number.parseInt(checksum, 16)]),
  );
}

function manifestOf(checksums: [string, number][]): string {
  const line = ([path, crc]: [string, number]) => `${crc.toString(16).padStart(8, "0")} ${path}\n`;
  return hexOfText(checksums.map(line).join(""));
}

/** A file is ours only while its checksum says so. What is in neither set stays as it is. */
function sortLeftovers(survey: Survey, recipe: Recipe, listed: Map<string, number>) {
  const [ours, inTheWay] = [new Set<string>(), new Set<string>()];
  const lines = textOfHex(survey.contents.get(recipe.manifest) ?? "").split("\n").length - 1;
  for (const [path, { size, checksum }] of survey.files) {
    const sources = Object.hasOwn(recipe.claimed, path) ? recipe.claimed[path] : undefined;
    if (path === recipe.config) continue;
    if (path === recipe.manifest) {
      (listed.size >= lines && (listed.size || !size) ? ours : inTheWay).add(path);
    } else if (checksum !== null && listed.get(path) === checksum) {
      ours.add(path);
    } else if (sources || (listed.has(path) && new RegExp(recipe.compiled).test(path))) {
      // A copy that is cut short leaves an empty file.
      (!size || sources?.includes(checksum ?? -1) ? ours : inTheWay).add(path);
    }
  }
  return { ours, inTheWay };
}

async function freeName(path: string, survey: Survey): Promise<string> {
  for (let number = 1; ; number++) {
    const name = `${path}.bak${number > 1 ? number : ""}`;
    await survey.lookAt([name]);
    if (!survey.has(name)) return name;
  }
}

export async function makePlan(
  survey: Survey,
  recipe: Recipe,
  board: KnownBoard,
  build: Files,
): Promise<Plan> {
  const listed = listedFiles(survey, recipe);
  await survey.lookAt([...listed.keys(), "firmware"]);
  const { ours, inTheWay } = sortLeftovers(survey, recipe, listed);

  // The manifest comes first, so that it claims whatever a cut leaves. main.py comes last, so
  // that a first copy which is cut short starts nothing.
  const { "main.py": main = "", ...others } = build;
  const content = Object.entries({ ...others, "main.py": main });
  const checksums = content.map(([path, hex]): [string, number] => [path, checksumOf(hex)]);
  const config = survey.files.get(recipe.config)?.checksum ?? -1;
  if (listed.get(recipe.config) === config) {
    if (recipe.config in build) ours.add(recipe.config);
    else checksums.push([recipe.config, config]);
  }
  const files = new Map([[recipe.manifest, manifestOf(checksums)], ...content]);

  // Whatever has the name of one of these files or folders, or would win over one.
  const folders = foldersOf(files.keys());
  const sources = [...files.keys()].map((path) => path.replace(/\.mpy$/, ".py"));
  const paths = [...new Set([...files.keys(), ...folders, ...sources])];
  await survey.lookAt(paths.filter((path) => !path.startsWith("firmware/")));
  for (const path of paths) {
    const hex = files.get(path);
    if (hex !== undefined && survey.holds(path, hex)) {
      inTheWay.delete(path);
      ours.add(path);
    } else if (!ours.has(path) && survey.has(path)) {
      if (survey.files.has(path) || !folders.includes(path)) inTheWay.add(path);
    }
  }

  const isCompiled = (path: string) => new RegExp(recipe.compiled).test(path);
  const toComputer = [...inTheWay].filter((path) => survey.files.has(path) && isCompiled(path));
  const renamed = new Map<string, string>();
  for (const path of inTheWay) {
    if (!toComputer.includes(path)) renamed.set(path, await freeName(path, survey));
  }
  const changed = [...files].filter(([path, hex]) => !survey.holds(path, hex));
  // Old versions go beforehand, since littlefs keeps each until the new one is closed.
  const isOld = (path: string) =>
    path !== recipe.manifest && !survey.holds(path, files.get(path) ?? "-");
  const removed = [...[...ours].filter(isOld), ...toComputer].sort();
  const newFolders = folders.filter((folder) => !survey.folders.has(folder));
  const emptied = emptiedFolders(survey, removed, [...files.keys()]);

  const { largestInline, pointerBytes, namesPerPair } = recipe.littlefs;
  const blocks = (sizes: number[], payload = survey.block) =>
    sizes.reduce((sum, size) => sum + Math.ceil(size / payload), 0);
  const removedSizes = removed.map((path) => survey.files.get(path)?.size ?? 0);
  const freed = blocks(removedSizes.filter((size) => size > largestInline));
  const written = blocks(
    changed.map(([, hex]) => hex.length / 2),
    survey.block - pointerBytes,
  );
  const pairs = newFolders.length - emptied.length + blocks([changed.length], namesPerPair);
  const needed = written + 2 * pairs + blocks(board.bytesForSaves) - freed;

  const steps = [
    ...removed.map((path) => ["remove", path]),
    ...[...renamed].map((names) => ["rename", ...names]),
    ...emptied.map((folder) => ["rmdir", folder]),
    ...newFolders.map((folder) => ["mkdir", folder]),
  ];
  const spareBytes = survey.free - needed * survey.block;
  return { files: [...files], changed, steps, renamed, toComputer, spareBytes };
}

/** Only in firmware/ has the survey seen all that a folder holds. The innermost come first. */
function emptiedFolders(survey: Survey, removed: string[], written: string[]): string[] {
  const emptied = foldersOf(removed).filter((folder) => folder.startsWith("firmware/"));
  const unnamed = [...survey.withUnnamed].map((folder) => `${folder}/?`);
  const staying = [...survey.files.keys(), ...survey.folders, ...unnamed].filter(
    (path) => !removed.includes(path) && !emptied.includes(path),
  );
  const needed = foldersOf([...staying, ...written]);
  return emptied.filter((folder) => !needed.includes(folder)).reverse();
}
