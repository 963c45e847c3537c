// Adds, renames and deletes a project's files.

import { fromHex, toHex } from "../bytes";
import { ask, field } from "../dialog";
import { byId, onChosen } from "../dom";
import type { Files } from "../messages";
import { notify, notifyIfRefused, Refusal } from "../notice";
import { bytesOf } from "./archive";
import { isForBoard } from "./board-files";
import type { Course } from "./course";
import { checkName, checkSizes, checkSource } from "./limits";
import type { Project } from "./project";
import type { Sheet } from "./sheet";
import { isPicture, spriteOf } from "./sprites";

const UPLOAD = "Choose pictures or files…";

export function setUpFileActions(course: Course, sheet: Sheet, current: () => Project): void {
  function checkPath(path: string): void {
    checkName(path);
    if (!isForBoard(path, course)) throw new Refusal(`${path} would not go to a board. Rename it.`);
  }

  function checkIsFree(path: string, files: Files): void {
    checkPath(path);
    if (Object.keys(files).some((other) => other.toLowerCase() === path.toLowerCase())) {
      throw new Refusal(`There is a file called ${path} already.`);
    }
  }

  function sizesIn(files: Files): number[] {
    return Object.values(files).map((hex) => hex.length / 2);
  }

  async function addNew(): Promise<void> {
    const [label, name] = field("The name of a new file", "helpers.py");
    const about = "Or add files from your computer. A PNG from any paint program can be a sprite.";
    const answer = await ask("Add a file", [label, about], "Make it", UPLOAD);
    if (answer === UPLOAD) byId("own-files").click();
    if (answer !== "Make it") return;
    const [files, typed] = [current().files(), name.value.trim()];
    const path = typed.includes(".") ? typed : `${typed}.py`;
    checkIsFree(path, files);
    if (isPicture(path)) throw new Refusal("Draw a picture in a paint program, and then add it.");
    checkSizes("The project", [...sizesIn(files), 0]);
    current().store({ ...files, [path]: "" });
    sheet.show(path);
  }

  async function addChosen(chosen: File[]): Promise<void> {
    const [project, added] = [current(), {} as Files];
    checkSizes(
      "What you chose",
      chosen.map(({ size }) => size),
    );
    for (const file of chosen) {
      checkPath(file.name);
      if (/\.(jpe?g|gif|webp|heic)$/i.test(file.name)) {
        throw new Refusal(`A sprite is made of a PNG. Save ${file.name} as that.`);
      }
      const bytes = await bytesOf(file);
      checkSource(file.name, bytes);
      if (isPicture(file.name)) await spriteOf(file.name, bytes, course.spriteLimits);
      added[file.name] = toHex(bytes);
    }
    const files = { ...project.files(), ...added };
    checkSizes("The project", sizesIn(files));
    const replaced = Object.keys(added).filter((path) => path in project.files());
    if (replaced.length) {
      project.replace(files);
      notify(`${replaced.join(", ")} has been replaced. Earlier versions has what you had.`);
    } else {
      project.store(files);
    }
    sheet.show(chosen[0]?.name);
  }

  async function renameOrDelete(): Promise<void> {
    const [project, path] = [current(), sheet.path];
    const [label, name] = field("Its name", path);
    const about = "If you delete it, you can bring it back under Earlier versions.";
    const answer = await ask(path, [label, about], "Rename", "Delete");
    const { [path]: hex = "", ...others } = project.files();
    const renamed = name.value.trim();
    if (answer === "Delete") {
      project.replace(others);
    } else if (answer === "Rename") {
      checkIsFree(renamed, others);
      checkSource(renamed, fromHex(hex));
      project.store({ ...others, [renamed]: hex });
    }
    sheet.show(answer === "Rename" ? renamed : path);
  }

  byId("add-file").onclick = () => notifyIfRefused(addNew);
  byId("change-file").onclick = () => notifyIfRefused(renameOrDelete);
  onChosen("own-files", (chosen) => notifyIfRefused(() => addChosen(chosen)));
}
