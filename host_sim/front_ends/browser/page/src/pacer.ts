// Keeps the board's time in step with the wall clock, and holds its orders until they are due.

import type { Order } from "./messages";

const MOST_LAG_MS = 250;

export class Pacer {
  private orders: Order[] = [];
  private due = 0;
  private dozedUntil = 0;
  private wake: (() => void) | undefined;

  add(order: Order): void {
    this.orders.push(order);
    this.wake?.();
  }

  /**
   * Wait for the next slice of the board's time, or for an order if `waitMs` is negative.
   *
   * Waking costs more than an idle slice. So while nothing will happen for `quietMs`, it dozes,
   * and then catches up. An order ends that, and comes after the slices that were owed.
   */
  async next(waitMs: number, quietMs: number): Promise<Order[]> {
    if (waitMs < 0 && !this.orders.length) await this.untilOrder(null);
    const now = performance.now();
    this.due = waitMs < 0 || !this.due ? now : Math.max(this.due + waitMs, now - MOST_LAG_MS);
    if (this.due > this.dozedUntil && waitMs > 0 && quietMs > waitMs && !this.orders.length) {
      await this.untilOrder(this.due - waitMs + quietMs - now);
      this.dozedUntil = performance.now();
    }
    if (waitMs > 0 && this.due <= this.dozedUntil) return [];
    await new Promise((resolve) => setTimeout(resolve, this.due - performance.now()));
    return this.orders.splice(0);
  }

  private untilOrder(longestMs: number | null): Promise<void> {
    return new Promise((resolve) => {
      const timer = longestMs === null ? undefined : setTimeout(resolve, longestMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
