// Runs one board, in step with the wall clock. The page ends it by terminating the worker.

import { fetchPacked, fromHex } from "./bytes";
import { Interpreter } from "./interpreter";
import type { Files, News, Order, Setup } from "./messages";
import { Pacer } from "./pacer";

const PANEL_PIXELS = 128 * 64;
const COLLECT_EVERY_MS = { game: 3000, program: 500 }; // the game leaves little garbage
const PRINT_EVERY_MS = 50;
const PRINTS_AT_ONCE = 20;
const MOST_PRINTED = 8000;

const PROGRAM_FOLDER = "own-program/";

const pacer = new Pacer();
let printed = "";
let lastTraceback = "";
let printsLeft = 0;
let printedAt = -PRINT_EVERY_MS;

function tell(news: Partial<News>): void {
  postMessage(news);
}

function print(said: string): void {
  const text = said.replace(new RegExp(`(/own-code/)?${PROGRAM_FOLDER}`, "g"), "");
  if (text.startsWith("Traceback (most recent call last)") && text !== lastTraceback) {
    lastTraceback = text;
    tell({ traceback: text.slice(-MOST_PRINTED) });
  }
  printed += text;
  if (printed.length > 2 * MOST_PRINTED) printed = printed.slice(-MOST_PRINTED);
  // A line goes out at once, since a loop that never rests may follow. A flood goes in batches.
  if (performance.now() - printedAt >= PRINT_EVERY_MS) {
    printedAt = performance.now();
    printsLeft = PRINTS_AT_ONCE;
  }
  if (printsLeft-- > 0) flushPrinted();
}

function flushPrinted(): void {
  if (!printed) return;
  tell({ printed });
  printed = "";
}

async function run(setup: Setup): Promise<never> {
  const [interpreter, packed] = await Promise.all([
    Interpreter.load(print),
    fetchPacked<{ sources: Record<string, string>; program: Files | null }>("python.bin"),
  ]);
  const { python, suspend } = interpreter;
  const program = setup.program ?? packed.program;
  function put(path: string, content: string | Uint8Array): void {
    python.FS.mkdirTree(`/board/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/board/${path}`, content);
  }
  for (const [path, text] of Object.entries(packed.sources)) put(path, text);
  for (const [path, hex] of Object.entries(program ?? {})) put(PROGRAM_FOLDER + path, fromHex(hex));

  let waitMs = 0;
  let quietMs = 0;
  function send(json: string, wait: number, quiet: number, pixelsAddress: number): void {
    waitMs = wait;
    quietMs = quiet;
    flushPrinted();
    if (!json) return;
    const news: Partial<News> = JSON.parse(json);
    if (news.panel) news.panel.pixels = interpreter.bytesAt(pixelsAddress, PANEL_PIXELS);
    tell(news);
  }
  python.registerJsModule("page", { say: print, send, suspend });
  const forPython = {
    files: setup.files,
    main: program && `${PROGRAM_FOLDER}main.py`,
    seed: setup.seed ?? null,
    orders: setup.orders ?? [],
    steps: setup.steps ?? null,
    is_second_kit: setup.is_second_kit ?? false,
    first_game_number: Math.floor(Math.random() * 2 ** 29),
  };
  python.globals.set("setup", JSON.stringify(forPython));
  python.runPython(`
import os, sys
os.chdir("/board")
sys.path[:] = ["."]
from host_sim.front_ends.browser.worker import run
main = lambda: run(setup)
`);
  interpreter.shutOutJavaScript();

  const collectEveryMs = COLLECT_EVERY_MS[program ? "program" : "game"];
  tell({ program: "running" }); // it may never get to say so itself
  let orders: Order[] = [];
  let collectedAt = 0;
  while (interpreter.resume(orders.length ? JSON.stringify(orders) : "")) {
    if (performance.now() - collectedAt > collectEveryMs) {
      interpreter.collectGarbage();
      collectedAt = performance.now();
    }
    orders = await pacer.next(waitMs, quietMs);
  }
  throw new Error(`an error ended the simulator: ${lastTraceback.trim().split("\n").at(-1)}`);
}

self.onmessage = ({ data }: MessageEvent<Setup | Order>) => {
  if (Array.isArray(data)) {
    pacer.add(data);
  } else {
    run(data).catch((error) => {
      flushPrinted();
      console.error(error);
      tell({ failed: error?.message ?? String(error) });
    });
  }
};
