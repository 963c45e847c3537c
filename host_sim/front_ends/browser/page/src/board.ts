// The page's end of the worker.

import type { News, Order, Setup } from "./messages";

// A program from the editor could send any news that it likes. These must come from the game.
const ONLY_OF_THE_GAME = ["versus", "sent", "exported", "compared", "imported", "refused"];

export class Board {
  private worker: Worker | undefined;
  private readonly news = new EventTarget();

  /** Power a fresh board on, in place of the last. */
  start(setup: Setup): void {
    this.stop();
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => {
      for (const key of setup.program ? ONLY_OF_THE_GAME : []) delete data[key];
      if (worker === this.worker) this.hear(data);
    };
    worker.onerror = ({ message }) => this.hear({ failed: message ?? "worker.js did not load" });
    worker.postMessage(setup);
    this.worker = worker;
  }

  /** It works whatever the program is doing. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.hear({ hertz: 0, led: 0, pressed: [], typing: false, versus: false });
  }

  order(...order: Order): void {
    this.worker?.postMessage(order);
  }

  on<Key extends keyof News>(
    key: Key,
    take: (value: News[Key]) => void,
    options?: AddEventListenerOptions,
  ): void {
    const listener = (event: Event) => take((event as CustomEvent<Pick<News, Key>>).detail[key]);
    this.news.addEventListener(key, listener, options);
  }

  next<Key extends keyof News>(key: Key): Promise<News[Key]> {
    return new Promise((resolve) => this.on(key, resolve, { once: true }));
  }

  private hear(detail: Partial<News>): void {
    // The picture comes first, for whoever takes a shot of it.
    for (const key of new Set(["panel", ...Object.keys(detail)])) {
      if (key in detail) this.news.dispatchEvent(new CustomEvent(key, { detail }));
    }
  }
}
