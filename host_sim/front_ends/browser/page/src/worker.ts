// Runs one board, in step with the wall clock. The page ends it by terminating the worker.

import { Interpreter } from "./interpreter";
import type { News, Order, Setup } from "./messages";
import { Pacer } from "./pacer";

const PANEL_PIXELS = 128 * 64;
const COLLECT_EVERY_MS = { game: 3000, program: 500 }; // the game leaves little garbage
const PRINT_EVERY_MS = 50;
const PRINTS_AT_ONCE = 20;
const MOST_PRINTED = 8000;

const pacer = new Pacer();
let printed = "";
let printsLeft = 0;
let printedAt = -PRINT_EVERY_MS;

function tell(news: Partial<News>): void {
  postMessage(news);
}

function print(text: string): void {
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

async function fetchSources(): Promise<Record<string, string>> {
  const response = await fetch("python.bin");
  if (!response.ok) throw new Error(`python.bin could not be fetched (${response.status})`);
  return new Response(response.body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

async function run(setup: Setup): Promise<never> {
  const [interpreter, sources] = await Promise.all([Interpreter.load(print), fetchSources()]);
  const { python, suspend } = interpreter;
  if (setup.source !== null) sources["main.py"] = setup.source;
  for (const [path, text] of Object.entries(sources)) {
    python.FS.mkdirTree(`/board/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/board/${path}`, text);
  }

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
  python.globals.set("setup", JSON.stringify(setup));
  python.runPython(`
import os, sys
os.chdir("/board")
sys.path[:] = ["."]
from host_sim.front_ends.browser.worker import run
main = lambda: run(setup)
`);

  const collectEveryMs = COLLECT_EVERY_MS[setup.source === null ? "game" : "program"];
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
  throw new Error("an error ended the simulator, and Lessons shows its traceback");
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
