// Files pass around as hex, which JSON and the browser's storage can hold.

export type Bytes = Uint8Array<ArrayBuffer>;

const PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export function fromHex(hex: string): Bytes {
  const byteAt = (index: number) => Number.parseInt(hex.slice(2 * index, 2 * index + 2), 16);
  return new Uint8Array(hex.length / 2).map((_, index) => byteAt(index));
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => PAIRS[byte]).join("");
}

export function hexOfText(text: string): string {
  return toHex(new TextEncoder().encode(text));
}

export function textOfHex(hex: string): string {
  return new TextDecoder().decode(fromHex(hex));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** JSON that tools/web/packing.py has compressed. */
export async function fetchPacked<Value>(name: string): Promise<Value> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return new Response(response.body?.pipeThrough(new DecompressionStream("deflate"))).json();
}
