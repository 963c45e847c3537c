// Joins the parts of the page, and decides what runs on the kit.

import { setUpBackups } from "./backups";
import { Board } from "./board";
import { focusKit, setUpControls } from "./controls";
import { byId, notify } from "./dom";
import { Flash } from "./flash";
import { Inside } from "./inside";
import { type Lesson, Lessons } from "./lessons";
import type { Step } from "./messages";
import { Panel } from "./panel";
import { setUpSpeaker } from "./speaker";

const GAME = "tetris";
const SAVING_MS = 500;
const site: { keys: string[]; lessons: Lesson[] } = JSON.parse(byId("site").textContent ?? "");

const board = new Board();
const panel = new Panel();
const flash = new Flash(board);
const inside = new Inside(board);
const lessons = new Lessons(board, site.lessons, runLesson);
let running: string | null = null;
let hasFailed = false;
let nextStart = 0;

function showStatus(text: string): void {
  byId("status").textContent = text;
  byId("to-game").hidden = running === GAME;
  byId<HTMLButtonElement>("stop").disabled = running === GAME || running === null;
}

function seedFor(source: string | null): number | null {
  const given = new URLSearchParams(location.search).get("seed") ?? "";
  if (/^\d{1,10}$/.test(given)) return Number(given);
  return source === null ? null : Math.floor(Math.random() * 1e9); // a board has noise for that
}

function start(name: string | null, source: string | null, steps: Step[] | null = null): void {
  clearTimeout(nextStart);
  if (hasFailed) byId("notice").hidden = true;
  hasFailed = false;
  running = name;
  panel.switchOff();
  showStatus("Starting…");
  board.start({ source, steps, seed: seedFor(source), files: flash.open(name) });
  board.order("hidden", document.hidden);
  inside.attach();
}

function runLesson(name: string, source: string): void {
  if (running === GAME) {
    board.order("hidden", true); // a game pauses, and is saved
    clearTimeout(nextStart);
    nextStart = setTimeout(() => start(name, source), SAVING_MS);
  } else {
    start(name, source);
  }
  byId("kit").scrollIntoView({ block: "nearest" });
  focusKit();
}

function stop(): void {
  board.stop();
  running = null;
  panel.switchOff();
  showStatus("Stopped");
}

function showSide(chosen: string | null): void {
  for (const tab of document.querySelectorAll("[aria-controls]")) {
    const side = tab.getAttribute("aria-controls") ?? "";
    tab.setAttribute("aria-expanded", String(side === chosen));
    byId(side).hidden = side !== chosen;
  }
  document.body.classList.toggle("has-side", chosen !== null);
  inside.setOpen(chosen === "inside");
  if (chosen === "lessons") lessons.open();
}

board.on("panel", (picture) => panel.show(picture));
board.on("led", (level) => byId("led").style.setProperty("--glow", `${(level / 65535) ** 0.45}`));
board.on("program", (state) => {
  const lesson = site.lessons.find(({ name }) => name === running);
  showStatus(lesson ? `${lesson.title}: ${state}` : "Tetris on MicroPython");
});
board.on("failed", (reason) => {
  stop();
  hasFailed = true;
  notify(`The kit has stopped: ${reason}.`);
});

for (const tab of document.querySelectorAll<HTMLElement>("[aria-controls]")) {
  const side = tab.getAttribute("aria-controls") ?? "";
  tab.onclick = () => showSide(byId(side).hidden ? side : null);
}
byId("stop").onclick = stop;
byId("to-game").onclick = () => {
  start(GAME, null);
  focusKit();
};
byId("dismiss").onclick = () => {
  byId("notice").hidden = true;
};
setUpControls(board, site.keys);
setUpSpeaker(board);
setUpBackups(board, () => running === GAME || start(GAME, null));

start(GAME, null);

// For tests, the benchmark and the browser's console.
Object.assign(window, {
  kit: {
    state() {
      board.order("state");
      return board.next("state");
    },
    /** Play a script on an empty flash. Return each state, and each shot as a data URL. */
    async replay(steps: Step[], source: string | null = null) {
      const seen: unknown[] = [];
      const ending = new AbortController();
      board.on("state", (state) => seen.push(state), { signal: ending.signal });
      board.on("shot", () => seen.push(panel.snapshot()), { signal: ending.signal });
      start(null, source, steps);
      await Promise.race([board.next("script_ended"), board.next("failed")]);
      ending.abort();
      return seen;
    },
  },
});
