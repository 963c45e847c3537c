// The tabs of a project's files, and under them the editor or a picture.

import { fromHex, hexOfText, textOfHex } from "../bytes";
import { button, byId, make } from "../dom";
import { isForBoard } from "./board-files";
import type { Course } from "./course";
import type { Editor } from "./editor";
import { isText } from "./limits";
import { MAIN, type Project } from "./project";
import { isPicture, LIT, type Sprite, spriteOf, TRANSPARENT } from "./sprites";

function pictureOf({ width, height, pixels }: Sprite): HTMLElement {
  const image = new ImageData(width, height);
  const colourOf = (pixel: number) => (pixel === LIT ? 0xfffff6e5 : 0xff000000);
  const colours = Array.from(pixels, (pixel) => (pixel === TRANSPARENT ? 0 : colourOf(pixel)));
  new Uint32Array(image.data.buffer).set(colours);
  const canvas = Object.assign(make("canvas", ""), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  canvas.style.width = `${width * Math.max(Math.floor(320 / Math.max(width, height)), 1)}px`;
  return canvas;
}

export class Sheet {
  path = MAIN;
  /** A file of the platform, which has a tab of its own until another is opened. */
  private source: { path: string; text: string } | undefined;
  private previews = 0;

  constructor(
    private readonly editor: Editor,
    private readonly course: Course,
    private project: Project,
    private readonly changed: () => void,
  ) {
    editor.onEdit = (text) => {
      this.project.store({ ...this.project.files(), [this.path]: hexOfText(text) });
      changed();
    };
  }

  open(project: Project): void {
    this.project = project;
    this.source = undefined;
    this.editor.showFault(null);
    this.show(MAIN);
  }

  isShowingOwnFile(): boolean {
    return this.path !== this.source?.path;
  }

  showSource(path: string, text: string): void {
    this.source = { path, text };
    this.show(path);
    byId("sheet").scrollIntoView({ block: "nearest" });
  }

  /** Unless the file has been edited since it ran. */
  showFault(path: string, line: number, asRun: string): void {
    if (this.project.files()[path]?.replace(/^efbbbf/, "") !== asRun) return;
    this.show(path);
    this.editor.showFault(line);
  }

  /** Call it also when the files have changed. */
  show(wanted = this.path): void {
    const { project, source } = this;
    const files = project.files();
    const paths = Object.keys(files).filter((path) => isForBoard(path, this.course));
    const rank = (path: string) => `${path === MAIN ? 0 : path.endsWith(".py") ? 1 : 2}${path}`;
    paths.sort((one, other) => rank(one).localeCompare(rank(other)));
    if (source) paths.push(source.path);
    const path = paths.includes(wanted) ? wanted : MAIN;
    this.path = path;
    this.showTabs(paths);

    const hex = files[path] ?? "";
    const isEditable = !isPicture(path) && isText(fromHex(hex));
    byId("editor").hidden = !isEditable;
    byId("preview").hidden = isEditable;
    if (path === source?.path) this.editor.show(path, source.text, false);
    else if (!isEditable) this.preview(path, hex);
    else this.editor.show(`${project.name}/${path}`, textOfHex(hex), project.kind !== "link");
    this.changed();
  }

  private showTabs(paths: string[]): void {
    const hadFocus = byId("files").contains(document.activeElement);
    const tabs = paths.map((path) => {
      const tab = button(path, () => this.show(path), path === this.source?.path ? "foreign" : "");
      tab.ariaCurrent = String(path === this.path);
      return tab;
    });
    byId("files").replaceChildren(...tabs);
    if (hadFocus) tabs[paths.indexOf(this.path)]?.focus();
  }

  private async preview(path: string, hex: string): Promise<void> {
    const number = ++this.previews;
    let content = [
      make("p", "", `${path} has ${hex.length / 2} bytes, and is not text.`),
    ] as Node[];
    try {
      if (isPicture(path)) {
        const sprite = await spriteOf(path, fromHex(hex), this.course.spriteLimits);
        const about = `${sprite.width} by ${sprite.height} pixels, as the panel shows them. Use it as `;
        content = [pictureOf(sprite), make("p", "", about, make("code", "", `Sprite("${path}")`))];
      }
    } catch (error) {
      content = [make("p", "", (error as Error).message)];
    }
    if (number === this.previews) byId("preview").replaceChildren(...content);
  }
}
