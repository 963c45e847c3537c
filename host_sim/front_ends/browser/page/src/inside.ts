// The Inside panel: tasks, queues, timers and signals, and the controls of time.

import type { Board } from "./board";
import { byId, make } from "./dom";
import type { InsideReport, Order, Signal, Task } from "./messages";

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
  const made = row(String(time), sender, task, short(signal), String(value));
  made.classList.toggle("sound", task === "sound");
  return made;
}

export class Inside {
  private isOpen = false;
  private stopped = false;
  private shownTasks = "";
  private readonly speed = byId<HTMLSelectElement>("speed");
  private readonly hideSound = byId<HTMLInputElement>("hide-sound");

  constructor(private readonly board: Board) {
    board.on("inside", (report) => this.show(report));
    this.speed.onchange = () => this.setPace(this.stopped);
    this.hideSound.onchange = () => {
      byId("signal-table").classList.toggle("quiet", this.hideSound.checked);
      board.order("inside", this.isOpen, this.hideSound.checked);
    };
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
    for (const order of this.ordersForNewBoard(false)) this.board.order(...order);
  }

  ordersForNewBoard(beginsStopped: boolean): Order[] {
    this.empty();
    this.showStopped(beginsStopped);
    const orders: Order[] = [
      ["inside", this.isOpen, this.hideSound.checked],
      ["pace", Number(this.speed.value), false],
    ];
    return beginsStopped ? [...orders, ["stop_at_first_signal"]] : orders;
  }

  empty(): void {
    for (const id of ["time", "screen", "phase", "presses"]) byId(id).textContent = "–";
    for (const id of ["tasks", "signals"]) byId(id).replaceChildren();
    this.shownTasks = "";
    this.showStopped(false);
  }

  private setPace(stopped: boolean): void {
    this.showStopped(stopped);
    this.board.order("pace", Number(this.speed.value), stopped);
  }

  private showStopped(stopped: boolean): void {
    this.stopped = stopped;
    byId("stop-time").textContent = stopped ? "Go on" : "Stop time";
  }

  private show({ time, screen, phase, tasks, signals, presses }: InsideReport): void {
    if (!this.isOpen) return; // it was on its way
    byId("presses").textContent = String(presses);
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
