// The Inside panel: tasks, queues, timers and signals, and the controls of time.

import type { Board } from "./board";
import { byId, make } from "./dom";
import type { InsideReport, Signal, Task } from "./messages";

const MOST_ROWS = 100;

function short(signal: string): string {
  return signal.replace(/^TT_GAME_/, "");
}

function row(...cells: (Node | string)[]): HTMLElement {
  return make("tr", "", ...cells.map((cell) => make("td", "", cell)));
}

function taskRow({ name, priority, queue, timers }: Task): HTMLElement {
  const waiting = queue.map((signal) => make("span", "chip queued", short(signal)));
  const running = timers.map(([signal, left, period]) =>
    make("span", "chip", short(signal), make("i", "", ` ${left}${period ? `/${period}` : ""}`)),
  );
  return row(name, String(priority), make("div", "", ...waiting), make("div", "", ...running));
}

function signalRow([time, sender, task, signal, value]: Signal): HTMLElement {
  return row(String(time), sender, task, short(signal), String(value));
}

export class Inside {
  private isOpen = false;
  private stopped = false;
  private shownTasks = "";
  private readonly speed = byId<HTMLSelectElement>("speed");

  constructor(private readonly board: Board) {
    board.on("inside", (report) => this.show(report));
    this.speed.onchange = () => this.setPace(this.stopped);
    byId("stop-time").onclick = () => this.setPace(!this.stopped);
    byId("step").onclick = () => {
      if (!this.stopped) this.setPace(true);
      board.order("step");
    };
    board.on("imported", () => this.setPace(false));
  }

  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    if (!isOpen) this.speed.value = "1";
    this.attach();
  }

  /** Also for each new board. */
  attach(): void {
    byId("signals").replaceChildren();
    this.board.order("inside", this.isOpen);
    this.setPace(false);
  }

  private setPace(stopped: boolean): void {
    this.stopped = stopped;
    byId("stop-time").textContent = stopped ? "Go on" : "Stop time";
    this.board.order("pace", Number(this.speed.value), stopped);
  }

  private show({ time, screen, phase, tasks, signals }: InsideReport): void {
    byId("time").textContent = `${(time / 1000).toFixed(3)} s`;
    byId("screen").textContent = screen ?? "–";
    byId("phase").textContent = phase ?? "–";
    const asText = JSON.stringify(tasks);
    if (asText !== this.shownTasks) {
      this.shownTasks = asText;
      tasks.sort((one, other) => other.priority - one.priority);
      byId("tasks").replaceChildren(...tasks.map(taskRow));
    }
    const log = byId("signals");
    log.prepend(...signals.map(signalRow).reverse());
    while (log.childElementCount > MOST_ROWS) log.lastElementChild?.remove();
  }
}
