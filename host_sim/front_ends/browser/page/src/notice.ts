// One line of news under the header, and the errors that are meant for it.

import { byId } from "./dom";

/** Its message is whole sentences, for the reader. */
export class Refusal extends Error {}

/** It stays until it is dismissed, or replaced. */
export function notify(text: string): void {
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
}

/** Return whether there was one. */
export function dismissNotice(): boolean {
  const wasShowing = !byId("notice").hidden;
  byId("notice").hidden = true;
  return wasShowing;
}

export async function notifyIfRefused(job: () => unknown): Promise<void> {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
  }
}

export function setUpNotice(): void {
  const place = byId("notices");
  byId("dismiss").onclick = dismissNotice;
  // The kit makes room for it, so that it covers nothing.
  const makeRoom = () => document.body.style.setProperty("--notice", `${place.offsetHeight}px`);
  new ResizeObserver(makeRoom).observe(place);
}
