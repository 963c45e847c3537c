// Joins the parts of the page.

import { setUpBackups } from "./backups";
import { hexOfText } from "./bytes";
import { byId, inside } from "./dom";
import { Inside } from "./inside";
import { install } from "./install/install";
import { setUpKeys } from "./keys";
import { Kit } from "./kit";
import { Lessons } from "./lessons/lessons";
import { isLink } from "./lessons/link";
import type { Step } from "./messages";
import { setUpNotice } from "./notice";
import { Runner } from "./runner";
import { Sides } from "./sides";
import { site } from "./site";
import { setUpSpeaker } from "./speaker";
import { Versus } from "./versus";

const kit = new Kit(inside(byId("bench"), ".seat"));
const { board } = kit;
const insidePanel = new Inside(board);
const runner = new Runner(kit, insidePanel);
const versus = new Versus(kit, () => sides.closeAll());
const lessons = new Lessons(board, (program) => {
  if (program.beginsStopped) sides.set("inside", true);
  runner.run(program);
});

const offered = { inside: true, lessons: !site.program, saves: site.hasTetris };
const sides = new Sides(offered, (side, isOpen) => {
  if (side === "inside") insidePanel.setOpen(isOpen);
  if (side === "lessons" && isOpen) lessons.open();
  if (side === "saves" && isOpen) board.order("away");
  nameWhatIsInstalled();
});

function nameWhatIsInstalled(): void {
  byId("install-what").textContent = sides.isOpen("lessons") ? "this program" : site.title;
}

function openLink(): void {
  if (!offered.lessons || !isLink(location.hash)) return;
  sides.set("lessons", true);
  lessons.openLink(location.hash);
}

byId("install").hidden = !site.hasBoardFiles;
byId("install").onclick = () => {
  board.order("away");
  install(sides.isOpen("lessons") ? () => lessons.forBoard() : null);
};
nameWhatIsInstalled();
setUpNotice();
setUpKeys(() => versus.kits());
setUpSpeaker();
setUpBackups(board, () => runner.runGame());
runner.runGame();
addEventListener("hashchange", openLink);
openLink();

// For tests, the benchmark and the browser's console.
Object.assign(window, {
  kit: {
    /** Of the first kit, or of the second in versus. */
    state(number = 1) {
      const asked = versus.kits()[number - 1]?.board;
      asked?.order("state");
      return asked?.next("state");
    },
    /** Play a script on an empty flash. Return each state, and each shot as a data URL. */
    async replay(steps: Step[], source: string | null = null) {
      const seen: unknown[] = [];
      const ending = new AbortController();
      board.on("state", (state) => seen.push(state), { signal: ending.signal });
      board.on("shot", () => seen.push(kit.panel.snapshot()), { signal: ending.signal });
      const files = source === null ? undefined : { "main.py": hexOfText(source) };
      runner.start({ title: "A script", files, steps });
      await Promise.race([board.next("script_ended"), board.next("failed")]);
      ending.abort();
      return seen;
    },
  },
});
