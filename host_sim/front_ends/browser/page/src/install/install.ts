// Puts the game, or the editor's program, on a Pico by Web Serial.

import { fetchPacked } from "../bytes";
import { Dialog } from "../dialog";
import { button, download, list, make } from "../dom";
import { zipOf } from "../lessons/archive";
import type { Files } from "../messages";
import { Refusal } from "../notice";
import type { Program } from "../runner";
import { site } from "../site";
import { Link } from "./link";
import { makePlan, type Plan } from "./plan";
import { checkSyntax, isTetris, withPlatform } from "./program";
import type { KnownBoard, Recipe } from "./recipe";
import { BoardError, Repl, type SerialPort, Silence, Unplugged } from "./repl";
import { Survey } from "./survey";

const GET_MICROPYTHON =
  "get its .uf2 file from micropython.org/download. Plug the Pico in with BOOTSEL held, " +
  "copy that file onto the drive that shows up, and try again.";

async function choosePort(): Promise<SerialPort> {
  const { serial } = navigator as {
    serial?: { requestPort(options: object): Promise<SerialPort> };
  };
  if (!serial) {
    throw new Refusal(
      isSecureContext
        ? "This browser cannot reach a board. Open this page in Chrome or Edge, on a computer."
        : "A browser lets only a page with an https address reach a board. Open this one by that.",
    );
  }
  const filters = site.boardVendors.map((usbVendorId) => ({ usbVendorId }));
  return serial.requestPort({ filters }).catch(() => {
    throw new Refusal(
      "No board was chosen. If your Pico was not in the list, try a USB cable that carries " +
        `data. If it has no MicroPython yet, ${GET_MICROPYTHON}`,
    );
  });
}

async function connect(port: SerialPort): Promise<Repl> {
  await port.open({ baudRate: 115_200 }).catch(() => {
    throw new Refusal(
      "The board's port is busy. Close Thonny, a serial monitor or another tab that uses it, and " +
        "try again. On Linux, your user also has to be in the group dialout.",
    );
  });
  return new Repl(port);
}

function identify(survey: Survey, recipe: Recipe): KnownBoard {
  const board = recipe.boards.find(({ machines }) => machines.includes(survey.machine));
  if (survey.implementation !== "micropython") {
    throw new Refusal(`This board does not run MicroPython. For a Pico, ${GET_MICROPYTHON}`);
  }
  if (!board) {
    throw new Refusal(
      `This page installs only on a Pico or a Pico 2, and yours is: ${survey.machine}. ` +
        "The page Installing, in the manual of AK Tetris, has the steps for other boards.",
    );
  }
  const [major = 0, minor = 0] = survey.version;
  if ((major - board.oldest[0] || minor - board.oldest[1]) < 0) {
    throw new Refusal(`MicroPython ${major}.${minor} is too old. To renew it, ${GET_MICROPYTHON}`);
  }
  if (survey.isDamaged) {
    throw new Refusal(
      "A power cut has damaged the board's files. See the manual's Trouble-shooting.",
    );
  }
  return board;
}

function explain(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (error instanceof Silence || error instanceof Unplugged) {
    const what = error instanceof Silence ? "has fallen silent" : "was unplugged";
    return `The board ${what}. Plug it in and try again, which mends a copy that was cut short.`;
  }
  if (error instanceof BoardError && /ENOSPC|OSError: 28/.test(error.message)) {
    return "The board is full. Delete some of its files, as with Thonny, and try again.";
  }
  const who = error instanceof BoardError ? "The board reports" : "It has failed";
  return `${who}: ${(error as Error).message}`;
}

class Installation {
  private readonly bar = make("progress", "");
  private readonly step = make("p", "");
  /** What the reader should know afterwards, however it ends. */
  readonly notes: HTMLElement[] = [];

  constructor(private readonly dialog: Dialog) {
    this.step.role = "status";
  }

  say(text: string): void {
    this.step.textContent = text;
    this.dialog.show([this.step, this.bar], []);
  }

  async run(program: Files | undefined): Promise<void> {
    this.say("Choose your board in the browser's list.");
    const port = await choosePort();
    this.say("Looking at the board…");
    if (program) await checkSyntax(program);
    const recipe = await fetchPacked<Recipe>("board.bin");
    const repl = await connect(port);
    try {
      await repl.enter().catch(() => {
        throw new Refusal(
          "The board does not answer. Plug it in again, and try once more. If it has no " +
            `MicroPython, ${GET_MICROPYTHON}`,
        );
      });
      await this.putOn(new Link(repl, recipe), program);
    } finally {
      repl.close();
    }
  }

  private async putOn(link: Link, program: Files | undefined): Promise<void> {
    const plan = await this.prepare(link, program).catch(async (error) => {
      if (error instanceof Refusal) await link.restart(); // nothing has been changed
      throw error;
    });
    this.say("Copying. Leave the board plugged in.");
    await link.copy(plan.steps, plan.changed, (share) => {
      this.bar.value = share;
    });
    this.say("Checking the copy…");
    const after = new Survey(link);
    await after.lookAt(plan.files.map(([path]) => path));
    const wrong = plan.files.find(([path, hex]) => !after.holds(path, hex));
    if (wrong) throw new Refusal(`${wrong[0]} did not arrive whole. Try again.`);
    await link.restart();
  }

  /** All that comes before the first change to the board. */
  private async prepare(link: Link, program: Files | undefined): Promise<Plan> {
    const { recipe } = link;
    const survey = new Survey(link);
    await link.startAfresh();
    await survey.lookAround([recipe.manifest, recipe.config]);
    const board = identify(survey, recipe);
    if (program && board.game !== board.platform && isTetris(program)) {
      throw new Refusal("This board has too little memory for a program that includes Tetris.");
    }
    const build = program
      ? withPlatform(program, recipe.builds[board.platform] ?? {}, recipe)
      : (recipe.builds[board.game] ?? {});
    const plan = await makePlan(survey, recipe, board, build);
    if (plan.spareBytes < 0) {
      throw new Refusal(
        `It does not fit: the board needs ${Math.ceil(-plan.spareBytes / 1024)} KiB more room. ` +
          "Nothing has been changed. Delete some of its files, as with Thonny, and try again.",
      );
    }
    await this.backUp(plan, survey);
    return plan;
  }

  private async backUp({ renamed, toComputer }: Plan, survey: Survey): Promise<void> {
    const lines = [...renamed].map(([path, name]) => `${path} is kept on the board as ${name}.`);
    if (lines.length) this.notes.push(list(lines));
    if (!toComputer.length) return;
    const files: Files = {};
    for (const path of toComputer) files[path] = await survey.read(path);
    const save = () => download("replaced.zip", zipOf(files));
    save();
    const about = `replaced.zip, in your downloads, has ${toComputer.length} file(s) that were in the way. `;
    this.notes.push(make("p", "", about, button("Download it again", save)));
  }
}

/** With no `getProgram`, it is the site's game. */
export async function install(getProgram: (() => Promise<Program>) | null): Promise<void> {
  const dialog = new Dialog("Onto a board");
  const installation = new Installation(dialog);
  // Escape and leaving the page would hide a copy that goes on, or cut it short.
  const busy = new AbortController();
  const stay = (event: Event) => event.preventDefault();
  dialog.element.addEventListener("cancel", stay, busy);
  addEventListener("beforeunload", stay, busy);
  let [outcome, answers] = ["", ["Close"]];
  try {
    const program = (await getProgram?.()) ?? { title: site.title, files: undefined };
    await installation.run(program.files);
    outcome = `Done, and checked. ${program.title} is starting on the board.`;
  } catch (error) {
    [outcome, answers] = [explain(error), ["Try again", "Close"]];
  }
  busy.abort();
  const result = dialog.element.isConnected ? dialog : new Dialog("Onto a board");
  if ((await result.show([outcome, ...installation.notes], answers).closed) === "Try again") {
    install(getProgram);
  }
}
