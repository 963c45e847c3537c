// Turns a PNG into the file that firmware/gui/sprite.py reads, as host_sim/sprite_file.py does.

import type { Bytes } from "../bytes";
import { Refusal } from "../notice";
import type { Course } from "./course";

export const [DARK, LIT, TRANSPARENT] = [0, 1, 2];

export interface Sprite {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export function isPicture(path: string): boolean {
  return /\.png$/i.test(path);
}

async function coloursOf(path: string, png: Bytes, limits: Course["spriteLimits"]) {
  const unreadable = new Refusal(`${path} cannot be read as a PNG picture.`);
  if (png.length < 24 || String.fromCharCode(...png.subarray(1, 4)) !== "PNG") throw unreadable;
  const header = new DataView(png.buffer, png.byteOffset);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  if (Math.max(width, height) > limits.side || width * height > limits.pixels) {
    throw new Refusal(
      `${path} is too large for a sprite, which has at most ${limits.side} pixels a side and ` +
        `${limits.pixels} in all. The panel is 128 by 64.`,
    );
  }
  const asItIs = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
  const picture = await createImageBitmap(new Blob([png]), asItIs).catch(() => null);
  const canvas = picture && new OffscreenCanvas(width, height).getContext("2d");
  if (!canvas) throw unreadable;
  canvas.drawImage(picture, 0, 0);
  return canvas.getImageData(0, 0, width, height);
}

/** Bright pixels are lit. If none is bright, as in black ink on nothing, the ink is lit. */
export async function spriteOf(
  path: string,
  png: Bytes,
  limits: Course["spriteLimits"],
): Promise<Sprite> {
  const { width, height, data } = await coloursOf(path, png, limits);
  const pixels = new Uint8Array(width * height).map((_, index) => {
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(4 * index, 4 * index + 4);
    return alpha < 128 ? TRANSPARENT : Math.max(red, green, blue) >= 128 ? LIT : DARK;
  });
  const isInk = !pixels.includes(LIT) && pixels.includes(TRANSPARENT);
  return { width, height, pixels: pixels.map((pixel) => (isInk && pixel === DARK ? LIT : pixel)) };
}

export function spriteFile({ width, height, pixels }: Sprite): Uint8Array {
  const bytes = [width >> 8, width & 255, height >> 8, height & 255];
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    for (let x = 0; x < width; x += 4) {
      bytes.push(row.subarray(x, x + 4).reduce((sum, pixel, n) => sum | (pixel << (2 * n)), 0));
    }
  }
  return new Uint8Array(bytes);
}
