// What a board is and which files it holds, from the reports of tools/on_board/survey.py.

import { fromHex } from "../bytes";
import { Refusal } from "../notice";
import { type Link, literal, type Report } from "./link";

const PATHS_AT_ONCE = 40;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** As binascii.crc32. */
export function checksumOf(hex: string): number {
  const step = (crc: number, byte: number) => (CRC_TABLE[(crc ^ byte) & 255] ?? 0) ^ (crc >>> 8);
  return ~fromHex(hex).reduce(step, -1) >>> 0;
}

export class Survey {
  implementation = "";
  version: number[] = [];
  machine = "";
  free = 0;
  block = 1;
  isDamaged = false;
  readonly folders = new Set<string>();
  /** The checksum is null if it has not been asked for, or the file cannot be read. */
  readonly files = new Map<string, { size: number; checksum: number | null }>();
  /** Folders that hold a name which is not UTF-8. */
  readonly withUnnamed = new Set<string>();
  /** In hex. */
  readonly contents = new Map<string, string>();

  constructor(private readonly link: Link) {}

  /** The contents of the `wanted` files come along. */
  async lookAround(wanted: string[]): Promise<void> {
    const { survey } = this.link.recipe.onBoard;
    await this.ask(`${survey}\nquietly(survey, tuple(${literal(wanted)}), False)`);
  }

  /** Add these paths, with checksums. */
  async lookAt(paths: string[]): Promise<void> {
    const isUnknown = (path: string) => (this.files.get(path)?.checksum ?? null) === null;
    const unknown = [...new Set(paths)].filter(
      (path) => isUnknown(path) && !this.folders.has(path),
    );
    for (let start = 0; start < unknown.length; start += PATHS_AT_ONCE) {
      await this.ask(`quietly(look_at, ${literal(unknown.slice(start, start + PATHS_AT_ONCE))})`);
    }
  }

  async read(path: string): Promise<string> {
    const { size = 0, checksum = null } = this.files.get(path) ?? {};
    this.contents.delete(path);
    await this.ask(`quietly(send_file, ${literal(path)}, ${size})`);
    const hex = this.contents.get(path) ?? "";
    if (checksum !== null && checksum !== checksumOf(hex)) {
      throw new Refusal(`${path} could not be read from the board. Try again.`);
    }
    return hex;
  }

  has(path: string): boolean {
    return this.files.has(path) || this.folders.has(path);
  }

  holds(path: string, hex: string): boolean {
    const file = this.files.get(path);
    return file?.size === hex.length / 2 && file.checksum === checksumOf(hex);
  }

  private async ask(source: string): Promise<void> {
    for (const report of await this.link.run(source)) this.take(report);
  }

  private take([kind, ...items]: Report): void {
    const path = items[0] as string;
    if (kind === "board") {
      type Facts = [string, number[], string, string, number, number];
      [this.implementation, this.version, , this.machine, this.free, this.block] = items as Facts;
    } else if (kind === "folder") {
      this.folders.add(path);
    } else if (kind === "file") {
      this.files.set(path, { size: items[1] as number, checksum: items[2] as number | null });
    } else if (kind === "unnamed") {
      this.withUnnamed.add(path);
    } else if (kind === "damaged") {
      this.isDamaged = true;
    } else if (kind === "data") {
      this.contents.set(path, (this.contents.get(path) ?? "") + items[1]);
    }
  }
}
