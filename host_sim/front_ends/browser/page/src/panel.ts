// Shows what the chip's model holds, the right way up and in whole device pixels.

import { inside } from "./dom";
import type { Picture } from "./messages";

const WIDTH = 128;
const HEIGHT = 64;
const BLACK = 0xff000000;

export class Panel {
  private readonly canvas: HTMLCanvasElement;
  private readonly room: HTMLElement;
  private image = new ImageData(WIDTH, HEIGHT);
  private turns = 0;

  constructor(private readonly kit: HTMLElement) {
    this.canvas = inside(kit, "canvas");
    this.room = inside(kit, ".panel-room");
    new ResizeObserver(() => this.fit()).observe(this.room);
  }

  show({ pixels, turns, contrast }: Picture): void {
    this.turn(turns ?? this.turns);
    const level = 120 + (contrast * 135) / 255;
    const ink = BLACK | (level << 16) | (((level * 29) / 30) << 8) | ((level * 9) / 10);
    // Where the first pixel goes, and how far a step along a row and down a column leads.
    const [start, right, down] = [
      [0, 1, WIDTH],
      [(WIDTH - 1) * HEIGHT, -HEIGHT, 1],
      [WIDTH * HEIGHT - 1, -1, -WIDTH],
      [HEIGHT - 1, HEIGHT, -1],
    ][this.turns] as [number, number, number];
    const colours = new Uint32Array(this.image.data.buffer);
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) {
        colours[start + x * right + y * down] = pixels[y * WIDTH + x] ? ink : BLACK;
      }
    }
    this.canvas.getContext("2d", { alpha: false })?.putImageData(this.image, 0, 0);
  }

  switchOff(): void {
    this.show({ pixels: new Uint8Array(), turns: null, contrast: 0 });
  }

  snapshot(): string {
    return this.canvas.toDataURL();
  }

  private turn(turns: number): void {
    if (turns % 2 !== this.turns % 2) {
      this.image = new ImageData(this.image.height, this.image.width);
      this.canvas.width = this.image.width;
      this.canvas.height = this.image.height;
      this.kit.classList.toggle("tall", turns % 2 === 1);
      this.fit();
    }
    this.turns = turns;
  }

  private fit(): void {
    const { canvas, room } = this;
    const module = inside(room, ".module");
    const across = (room.clientWidth - module.offsetWidth + canvas.offsetWidth) / canvas.width;
    const down = (room.clientHeight - module.offsetHeight + canvas.offsetHeight) / canvas.height;
    const dots = Math.max(Math.floor(Math.min(across, down) * devicePixelRatio), 1);
    canvas.style.width = `${(canvas.width * dots) / devicePixelRatio}px`;
    canvas.style.height = `${(canvas.height * dots) / devicePixelRatio}px`;
  }
}
