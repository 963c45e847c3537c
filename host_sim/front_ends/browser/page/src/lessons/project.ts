// A program's files, as the browser keeps them.

import { hexOfText, textOfHex } from "../bytes";
import { download } from "../dom";
import { areFiles, areSame, type Files } from "../messages";
import { Shelf } from "../shelf";
import { read, readJson, write } from "../storage";
import { zipOf } from "./archive";

export const MAIN = "main.py";
const OWN_PROJECTS = "projects";

type Entry = { name: string; title: string };

function besideMain({ [MAIN]: _, ...others }: Files): Files {
  return others;
}

function summaryOf(files: Files): string[] {
  const lines = textOfHex(files[MAIN] ?? "")
    .trimEnd()
    .split("\n");
  const others = Object.keys(besideMain(files)).length;
  const about = `${MAIN} has ${lines.length} line${lines.length === 1 ? "" : "s"}`;
  return [about + (others ? `, with ${others} more file${others === 1 ? "" : "s"}` : "")];
}

export class Project {
  readonly versions: Shelf;

  /** One from a link cannot be changed, and nothing of it is stored. */
  constructor(
    readonly kind: "lesson" | "own" | "link",
    readonly name: string,
    readonly title: string,
    readonly original: Files = {},
  ) {
    this.versions = new Shelf(`versions/${name}`);
  }

  files(): Files {
    if (this.kind === "link") return this.original;
    const main = read(`edits/${this.name}`);
    const others = readJson(`files/${this.name}`, areFiles) ?? besideMain(this.original);
    return { [MAIN]: main === null ? (this.original[MAIN] ?? "") : hexOfText(main), ...others };
  }

  isStoredUnder(key: string): boolean {
    return key.endsWith(`/${this.name}`) && !key.startsWith("flash/");
  }

  isOriginal(): boolean {
    return areSame(this.files(), this.original);
  }

  /** What is as in the original is not stored, so that a new release's lesson shows. */
  store(files: Files): void {
    const main = files[MAIN] ?? "";
    const others = besideMain(files);
    write(`edits/${this.name}`, main === this.original[MAIN] ? null : textOfHex(main));
    const areOriginal = areSame(others, besideMain(this.original));
    write(`files/${this.name}`, areOriginal ? null : JSON.stringify(others));
  }

  /** For a change that could lose something. What was there becomes an earlier version. */
  replace(files: Files): void {
    const earlier = this.files();
    if (areSame(earlier, files)) return;
    if (!this.isOriginal() && !this.versions.add(JSON.stringify(earlier), summaryOf(earlier))) {
      this.download(); // the storage has no room for it
    }
    this.store(files);
  }

  folderName(): string {
    const words = this.title.toLowerCase().match(/[a-z][a-z0-9]*/g);
    return words?.join("_") ?? "program";
  }

  download(): void {
    download(`${this.folderName()}.zip`, zipOf(this.files(), `${this.folderName()}/`));
  }
}

function entries(): Entry[] {
  const isEntry = ({ name, title }: Entry) => typeof name === "string" && typeof title === "string";
  return readJson(OWN_PROJECTS, (all: Entry[]) => all.every(isEntry)) ?? [];
}

export function ownProjects(): Project[] {
  return entries().map(({ name, title }) => new Project("own", name, title));
}

/** It never takes the place of another, even of the same title. */
export function addProject(wanted: string, files: Files): Project {
  const titles = entries().map(({ title }) => title);
  let title = wanted;
  for (let number = 2; titles.includes(title); number++) title = `${wanted} ${number}`;
  const project = new Project("own", `own/${Date.now()}-${Math.random().toFixed(6)}`, title);
  project.store(files);
  write(OWN_PROJECTS, JSON.stringify([...entries(), { name: project.name, title }]));
  return project;
}

export function deleteProject({ name }: Project): void {
  write(OWN_PROJECTS, JSON.stringify(entries().filter((entry) => entry.name !== name)));
  for (const part of ["edits", "files", "versions", "flash"]) write(`${part}/${name}`, null);
}
