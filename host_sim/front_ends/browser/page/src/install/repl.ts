// One connection to a board's raw REPL, as tools/board/raw_repl.py has on a PC.

/** As much of Web Serial as is used here. Not every browser has it, so TypeScript has no types. */
export interface SerialPort {
  readable: ReadableStream<Uint8Array>;
  writable: WritableStream<Uint8Array>;
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
}

/** The board has said nothing of use for too long. */
export class Silence extends Error {}
export class Unplugged extends Error {}
/** A program has raised an exception on the board. It holds the last line of the traceback. */
export class BoardError extends Error {}

export const ANSWER_MS = 8000;
const RETRY_MS = 500;
const GRACE_MS = 2000; // for a program to tidy up, or for boot.py to end
const BURST = 50;
const [ENTER_RAW, LEAVE_RAW, INTERRUPT, END] = ["\r\x01", "\r\x02", "\x03", "\x04"];
const [ASK_TO_PASTE, MAY_PASTE, SEND_MORE] = ["\x05A\x01", "R\x01", "\x01"];
const BANNER = "raw REPL; CTRL-B to exit\r\n";
const WINDOW = "[^][\x00-\x08](?=\x01)"; // how much to send at a time; no text looks like it

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class Repl {
  private readonly reader: ReadableStreamDefaultReader<Uint8Array>;
  private readonly writer: WritableStreamDefaultWriter<Uint8Array>;
  private unread = ""; // a letter for each byte
  private isGone = false;
  private wake = () => {};

  /** The port is open already. */
  constructor(private readonly port: SerialPort) {
    this.reader = port.readable.getReader();
    this.writer = port.writable.getWriter();
    this.listen();
  }

  /** It is not waited for, since a board that does not listen can hold it up. */
  async close(): Promise<void> {
    this.send(LEAVE_RAW);
    await Promise.race([this.writer.close(), sleep(RETRY_MS)]).catch(() => {});
    await Promise.allSettled([this.reader.cancel(), this.writer.abort()]);
    this.reader.releaseLock();
    this.writer.releaseLock();
    await this.port.close().catch(() => {});
  }

  /** Stop whatever runs. */
  async enter(): Promise<void> {
    const started = performance.now();
    while (performance.now() - started < ANSWER_MS) {
      // A program may catch Ctrl-C. One of a burst may strike while it is outside its `try`.
      for (let left = performance.now() - started > GRACE_MS ? BURST : 1; left; left--) {
        this.send(INTERRUPT);
        await sleep(1);
      }
      this.send(ENTER_RAW);
      if (await this.hears(BANNER, RETRY_MS)) return;
    }
    throw new Silence();
  }

  /** End all timers and interrupts, and free the heap. */
  async softReset(): Promise<void> {
    this.send(END);
    await this.take("soft reboot", ANSWER_MS);
    if (!(await this.hears(BANNER, GRACE_MS))) await this.enter();
  }

  /** Send a program, no faster than the board asks for it. */
  async start(source: string): Promise<void> {
    this.send(ASK_TO_PASTE);
    await this.take(MAY_PASTE, ANSWER_MS);
    const [, size] = await this.take(WINDOW, ANSWER_MS);
    const window = size.charCodeAt(0) | (size.charCodeAt(1) << 8);
    const bytes = new TextEncoder().encode(source);
    for (let sent = 0; sent < bytes.length; sent += window) {
      if (sent && (await this.take(`[${SEND_MORE}${END}]`, ANSWER_MS))[1] === END) {
        this.send(END); // it could not be compiled, and `follow` will hear why
        return;
      }
      this.send(bytes.slice(sent, sent + window));
    }
    this.send(END);
    await this.take(END, ANSWER_MS);
  }

  /** Wait for the program's end. `onLine` says whether a line was a sign of life. */
  async follow(onLine: (line: string) => boolean, silenceMs: number): Promise<void> {
    let deadline = performance.now() + silenceMs;
    for (let ending = ""; ending !== END; ) {
      const taken = await this.take(`[\n${END}]`, deadline - performance.now());
      const bytes = Uint8Array.from(taken[0], (letter) => letter.charCodeAt(0));
      if (onLine(new TextDecoder().decode(bytes))) deadline = performance.now() + silenceMs;
      ending = taken[1];
    }
    const [said] = await this.take(END, ANSWER_MS);
    if (/Traceback|Error/.test(said)) throw new BoardError(said.trim().split("\n").at(-1));
  }

  private send(data: string | Uint8Array): void {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    this.writer.write(bytes).catch(() => this.noteGone());
  }

  private async listen(): Promise<void> {
    try {
      for (let read = await this.reader.read(); !read.done; read = await this.reader.read()) {
        this.unread += Array.from(read.value, (byte) => String.fromCharCode(byte)).join("");
        this.wake();
      }
    } catch {
      // As when it has ended.
    }
    this.noteGone();
  }

  private noteGone(): void {
    this.isGone = true;
    this.wake();
  }

  private async hears(pattern: string, limitMs: number): Promise<boolean> {
    try {
      await this.take(pattern, limitMs);
      return true;
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      return false;
    }
  }

  /** What comes before the pattern, and what matches it. */
  private async take(pattern: string, limitMs: number): Promise<[string, string]> {
    const deadline = performance.now() + limitMs;
    for (;;) {
      const match = new RegExp(pattern).exec(this.unread);
      if (match) {
        const before = this.unread.slice(0, match.index);
        this.unread = this.unread.slice(match.index + match[0].length);
        return [before, match[0]];
      }
      if (this.isGone) throw new Unplugged();
      if (performance.now() >= deadline) {
        this.unread = this.unread.slice(-BANNER.length);
        throw new Silence();
      }
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, deadline - performance.now());
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }
}
