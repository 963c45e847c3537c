// Fetches the lessons and the editor when they are first wanted, so the game loads without them.

import type { Board } from "../board";
import { fetchPacked } from "../bytes";
import { byId } from "../dom";
import { notifyIfRefused, Refusal } from "../notice";
import type { Program } from "../runner";
import type { Course } from "./course";
import { Workbench } from "./workbench";

export class Lessons {
  private loading: Promise<Workbench> | undefined;

  constructor(
    private readonly board: Board,
    private readonly runProgram: (program: Program) => void,
  ) {}

  open(): void {
    notifyIfRefused(() => this.workbench());
  }

  openLink(hash: string): void {
    notifyIfRefused(async () => (await this.workbench()).openLink(hash));
  }

  async forBoard(): Promise<Program> {
    return (await this.workbench()).forBoard();
  }

  private workbench(): Promise<Workbench> {
    this.loading ??= Promise.all([fetchPacked<Course>("lessons.bin"), import("./editor")]).then(
      ([course, { Editor }]) =>
        new Workbench(this.board, course, new Editor(byId("editor")), this.runProgram),
      () => {
        throw new Refusal("The lessons could not be fetched. Reload the page to try again.");
      },
    );
    return this.loading;
  }
}
