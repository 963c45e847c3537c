// Decides what runs on the first kit: the site's own game, or a program from the editor.

import { byId, focusKit } from "./dom";
import type { Inside } from "./inside";
import type { Kit } from "./kit";
import type { Files, Step } from "./messages";
import { dismissNotice, notify } from "./notice";
import { site } from "./site";

export interface Program {
  title: string;
  /** As a board would get them. With none, it is the site's own game. */
  files?: Files;
  /** The name of its saves. With none, it starts with an empty flash and keeps nothing. */
  flash?: string;
  beginsStopped?: boolean;
  steps?: Step[];
  /** Called when the news from the kit is this program's. */
  started?: () => void;
}

const GAME: Program = {
  title: site.title,
  flash: site.program ? `site/${site.program}` : "tetris",
};
const SAVING_MS = 500;

function isTetris(program: Program): boolean {
  return site.isPlainTetris && !program.files;
}

function seedFor(program: Program): number | null {
  const given = new URLSearchParams(location.search).get("seed") ?? "";
  if (/^\d{1,10}$/.test(given)) return Number(given);
  // Tetris stirs its own from the presses. For another program, a board has noise.
  return isTetris(program) ? null : Math.floor(Math.random() * 1e9);
}

export class Runner {
  private running: Program | null = null;
  private hasFailed = false;
  private nextStart = 0;

  constructor(
    private readonly kit: Kit,
    private readonly inside: Inside,
  ) {
    kit.board.on("program", (state) => {
      const isUsual = this.running === GAME && state === "running";
      this.showStatus(this.running?.title ?? "", isUsual ? " on MicroPython" : `: ${state}`);
    });
    kit.board.on("traceback", (text) => {
      if (this.running === GAME) notify(text.trim().split("\n").slice(-2).join(": ").trim());
    });
    kit.board.on("failed", (reason) => {
      const program = this.running;
      this.stop();
      this.showStatus(program?.title ?? "", ": crashed");
      this.hasFailed = !program?.files; // the editor has a box for it
      if (this.hasFailed) notify(`The kit has stopped: ${reason}.`);
    });
    byId("stop").onclick = () => this.stop();
    byId("game-name").textContent = site.title;
    byId("to-game").onclick = () => {
      this.runGame();
      focusKit();
    };
  }

  runGame(): void {
    clearTimeout(this.nextStart);
    if (this.running === GAME) this.kit.board.order("hidden", document.hidden);
    else this.start(GAME);
  }

  run(program: Program): void {
    if (this.running === GAME) {
      this.kit.board.order("hidden", true); // a game pauses, and is saved
      clearTimeout(this.nextStart);
      this.nextStart = setTimeout(() => this.start(program), SAVING_MS);
    } else {
      this.start(program);
    }
    byId("kit").scrollIntoView({ block: "nearest" });
    focusKit();
  }

  start(program: Program): void {
    const { kit } = this;
    clearTimeout(this.nextStart);
    if (this.hasFailed) dismissNotice();
    this.hasFailed = false;
    this.running = program;
    kit.panel.switchOff();
    kit.board.start({
      program: program.files,
      steps: program.steps,
      seed: seedFor(program),
      files: kit.flash.open(program.flash ?? null),
      orders: this.inside.ordersForNewBoard(program.beginsStopped ?? false),
    });
    kit.board.order("hidden", document.hidden);
    kit.tellCaps();
    kit.setHasHold(isTetris(program) ? false : null); // now, so that nothing jumps when it has booted
    this.showStatus("Starting…");
    program.started?.();
  }

  private stop(): void {
    this.kit.board.stop();
    this.running = null;
    this.kit.panel.switchOff();
    this.inside.empty();
    this.showStatus("Stopped");
  }

  private showStatus(subject: string, state = ""): void {
    this.kit.showStatus(subject, state);
    byId("to-game").hidden = this.running === GAME;
    byId<HTMLButtonElement>("stop").disabled = this.running === GAME || this.running === null;
  }
}
