// The Lessons panel at work: choose a project, run it, and go back to what it was.

import type { Board } from "../board";
import { confirm, Dialog } from "../dialog";
import { byId, make } from "../dom";
import { Refusal } from "../notice";
import type { Program } from "../runner";
import { type Copy, timeOf } from "../shelf";
import { onOtherTabWrite, read, write } from "../storage";
import { boardFiles } from "./board-files";
import type { Course } from "./course";
import type { Editor } from "./editor";
import { setUpExchange } from "./exchange";
import { setUpFileActions } from "./file-actions";
import { Guide } from "./guide";
import { isLink, projectOfLink } from "./link";
import { Output } from "./output";
import { addProject, deleteProject, MAIN, ownProjects, Project } from "./project";
import { Sheet } from "./sheet";

function group(label: string, projects: Project[]): HTMLElement[] {
  const options = projects.map(({ title, name }) => new Option(title, name));
  return projects.length ? [Object.assign(make("optgroup", "", ...options), { label })] : [];
}

export class Workbench {
  private readonly chooser = byId<HTMLSelectElement>("lesson");
  private readonly lessons: Project[];
  private readonly sheet: Sheet;
  private readonly output: Output;
  private readonly guide: Guide;
  private linked: Project[] = [];
  private project: Project;

  constructor(
    board: Board,
    private readonly course: Course,
    private readonly editor: Editor,
    private readonly runProgram: (program: Program) => void,
  ) {
    this.lessons = course.lessons.map(
      ({ name, title, files }) => new Project("lesson", name, title, files),
    );
    this.project = this.named(read("lesson"));
    this.sheet = new Sheet(editor, course, this.project, () => this.showTools());
    this.output = new Output(board, (...place) => this.sheet.showFault(...place));
    this.guide = new Guide(course.api, (path, text) => this.sheet.showSource(path, text));
    setUpFileActions(course, this.sheet, () => this.project);
    setUpExchange(
      course,
      () => this.project,
      (project) => this.choose(project),
    );

    this.chooser.onchange = () => this.choose(this.named(this.chooser.value));
    editor.onRun = byId("run").onclick = () => this.run(false);
    byId("run-stopped").onclick = () => this.run(true);
    byId("original").onclick = () => this.replace(this.project.original);
    byId("versions").onclick = () => this.showVersions();
    byId("delete-project").onclick = () => this.deleteProject();
    byId("editor").addEventListener("focusin", () => board.order("away"));
    onOtherTabWrite((key) => {
      if (key === "projects") this.listProjects();
      if (this.project.isStoredUnder(key)) this.sheet.show();
    });
    this.choose(this.project);
  }

  openLink(hash: string): void {
    const { title, files } = projectOfLink(hash);
    this.linked = [new Project("link", "link", title, files)];
    this.choose(this.named("link"));
  }

  async forBoard(): Promise<Program> {
    if (this.project.kind === "link") {
      throw new Refusal(
        "This program came in a link, so it may not go on a board. Read it, and if you trust " +
          "it, keep a copy. That is then your own.",
      );
    }
    return {
      title: this.project.title,
      files: await boardFiles(this.project.files(), this.course),
    };
  }

  private named(name: string | null): Project {
    const all = [...this.lessons, ...ownProjects(), ...this.linked];
    return all.find((project) => project.name === name) ?? (all[0] as Project);
  }

  private listProjects(): void {
    this.chooser.replaceChildren(
      ...group("Lessons", this.lessons),
      ...group("Your projects", ownProjects()),
      ...group("From a link", this.linked),
    );
    this.chooser.value = this.project.name;
  }

  private choose(project: Project): void {
    this.project = project;
    if (project.kind !== "link") write("lesson", project.name);
    if (this.linked.length && project.kind !== "link" && isLink(location.hash)) {
      history.replaceState(null, "", location.pathname + location.search); // for a reload
    }
    this.listProjects();
    this.output.follow(null);
    this.sheet.open(project);
    const lesson = this.course.lessons.find(({ name }) => name === project.name);
    this.guide.showLesson(lesson?.text ?? this.course.aboutProjects);
  }

  private async run(beginsStopped: boolean): Promise<void> {
    const { project } = this;
    this.output.follow(null);
    this.editor.showFault(null);
    try {
      const files = await boardFiles(project.files(), this.course);
      const flash = project.kind === "link" ? undefined : project.name;
      const started = () => project === this.project && this.output.follow(files);
      this.runProgram({ title: project.title, files, flash, beginsStopped, started });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.output.showError(error.message);
    }
  }

  private replace(files: Project["original"]): void {
    this.project.replace(files);
    this.output.follow(null);
    this.sheet.show();
    this.editor.focus(); // so that Ctrl-Z works too
  }

  private showTools(): void {
    const { project, sheet } = this;
    const newest = project.kind === "link" ? undefined : project.versions.copies()[0];
    const hasOtherFile = sheet.path !== MAIN && sheet.isShowingOwnFile();
    byId("original").hidden = project.kind !== "lesson";
    byId<HTMLButtonElement>("original").disabled = project.isOriginal();
    byId("versions").hidden = !newest;
    byId("delete-project").hidden = project.kind !== "own";
    byId("add-file").hidden = project.kind === "link";
    byId("change-file").hidden = project.kind === "link" || !hasOtherFile;
    byId("offer").hidden = true;
    if (project.kind === "link") {
      const keep = () => this.choose(addProject(project.title, project.files()));
      const text = "This came in a link. It runs only on Run, and cannot reach your work or saves.";
      this.offer(text, "Keep a copy", keep);
    } else if (newest && project.isOriginal()) {
      const text = `Your version of ${timeOf(newest)} is kept.`;
      this.offer(text, "Bring it back", () => this.bringBack(newest));
    }
  }

  private offer(text: string, label: string, take: () => void): void {
    byId("offer-text").textContent = text;
    Object.assign(byId("take-offer"), { textContent: label, onclick: take });
    byId("offer").hidden = false;
  }

  private bringBack(copy: Copy): void {
    this.replace(JSON.parse(copy.value));
  }

  private showVersions(): void {
    const dialog = new Dialog("Earlier versions");
    const bringBack = (copy: Copy) => {
      dialog.element.close();
      this.bringBack(copy);
    };
    const show = () => {
      const about = "If you bring one back, what you have now is kept here too.";
      dialog.show([about, ...this.project.versions.rows(bringBack, show)], ["Close"]);
      this.showTools();
    };
    show();
  }

  private async deleteProject(): Promise<void> {
    const { project } = this;
    const about =
      "Its files, earlier versions and saves go for good. Download it first to keep it.";
    if (!(await confirm(`Delete ${project.title}?`, [about], "Delete"))) return;
    deleteProject(project);
    this.choose(this.named(null));
  }
}
