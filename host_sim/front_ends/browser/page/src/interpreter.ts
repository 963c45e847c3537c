// MicroPython, made able to wait.
//
// A board's program never returns, and a worker hears nothing until its code does. So the build
// passes the interpreter through Binaryen's Asyncify, which lets `suspend` unwind its stack into
// memory, and `resume` wind it up again.

import { loadMicroPython, type MicroPython } from "@micropython/micropython-webassembly-pyscript";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  malloc(size: number): number;
  asyncify_start_unwind(data: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(data: number): void;
  asyncify_stop_rewind(): void;
  emscripten_stack_get_base(): number;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
  proxy_c_to_js_has_attr(object: number, name: number): number;
}

const WASM = "micropython.wasm";
const HEAP_BYTES = 6 << 20;
const MOST_MEMORY_BYTES = 256 << 20;
const PYSTACK_WORDS = 16 << 10;
const C_STACK_BYTES = 64 << 10;
const UNWOUND_BYTES = 192 << 10;

// This build collects garbage only on leaving its outermost call, as it cannot see the C stack.
// `hasattr` is the one way in that it does not count as a call, so the program is entered by that.
// While the program is suspended, `collect` is then an outermost call, and finds a copy of the
// program's stack in `roots`.
const PRELUDE = `
from gc import collect
from uctypes import addressof
roots = bytearray(${C_STACK_BYTES + UNWOUND_BYTES})
roots_address = addressof(roots)
class Entry:
    def __getattr__(self, name):
        main()
entry = Entry()
`;

/** Each Python call looks a function up in there, which is slow. The table never changes. */
function rememberEntries(table: WebAssembly.Table): void {
  const get = table.get.bind(table);
  const entries = new Array(table.length);
  table.get = (index) => (entries[index] ??= get(index));
}

type Invoke = (...values: number[]) => number;
let winding: "down" | "up" | null = null;

/**
 * C's exceptions pass through these functions, which put the stack pointer back to where they
 * found it. On the way up they would find it at its deepest, and each catch would lose stack.
 */
function mendStackPointers(env: Record<string, Invoke>, wasm: () => Exports): void {
  const unwound: number[] = [];
  for (const [name, invoke] of Object.entries(env)) {
    if (!name.startsWith("invoke_")) continue;
    env[name] = (...values) => {
      const earlier = winding === "up" ? unwound.pop() : undefined;
      const pointer = earlier ?? wasm().emscripten_stack_get_current();
      const result = invoke(...values);
      if (winding === "down") unwound.push(pointer);
      else if (earlier) wasm()._emscripten_stack_restore(earlier);
      return result;
    };
  }
}

// MicroPython reaches JavaScript only through what its WebAssembly imports. These are the imports
// with which it could get from one object to another, and so to the browser's storage and ports.
const WAYS_INTO_JAVASCRIPT =
  /^(lookup_attr|store_attr|has_attr|create_promise|js_(subscr|get_iter|iter|reflect|then))/;
let isShutOut = false;

function guardWaysIntoJavaScript(env: Record<string, Invoke>): void {
  for (const [name, way] of Object.entries(env)) {
    if (!WAYS_INTO_JAVASCRIPT.test(name)) continue;
    env[name] = (...values) => {
      if (isShutOut) throw new Error("a program may not use JavaScript");
      return way(...values);
    };
  }
}

export class Interpreter {
  private readonly entry: [object: number, name: number];
  private readonly roots: number;
  private readonly unwound: number;
  private readonly collect: () => void;
  private suspended = false;
  private result = "";

  static async load(print: (text: string) => void): Promise<Interpreter> {
    // The loader has no option to hand out its instance. It also takes any content type this way.
    let wasm: Exports | undefined;
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const response = await source;
      if (!response.ok) throw new Error(`${WASM} could not be fetched (${response.status})`);
      const env = imports?.env as { emscripten_resize_heap(size: number): boolean };
      const resize = env.emscripten_resize_heap;
      env.emscripten_resize_heap = (size) => size >>> 0 <= MOST_MEMORY_BYTES && resize(size);
      mendStackPointers(imports?.env as Record<string, Invoke>, () => wasm as Exports);
      guardWaysIntoJavaScript(imports?.env as Record<string, Invoke>);
      const made = await WebAssembly.instantiate(await response.arrayBuffer(), imports);
      wasm = made.instance.exports as unknown as Exports;
      rememberEntries(wasm.__indirect_function_table);
      return made;
    };
    const python = await loadMicroPython({
      url: WASM,
      pystack: PYSTACK_WORDS,
      heapsize: HEAP_BYTES,
      stdin: () => null,
      stdout: (line) => print(`${line}\n`),
    });
    if (!wasm) throw new Error(`${WASM} could not be started`);
    return new Interpreter(python, wasm);
  }

  private constructor(
    readonly python: MicroPython,
    private readonly wasm: Exports,
  ) {
    python.runPython(PRELUDE);
    this.collect = python.globals.get("collect");
    this.roots = python.globals.get("roots_address");
    this.unwound = this.roots + C_STACK_BYTES;
    this.entry = [python.globals.get<{ _ref: number }>("entry")._ref, wasm.malloc(8)];
    python._module.stringToUTF8("enter", this.entry[1], 8);
  }

  /** From now on, Python can only call the functions that it has already. There is no way back. */
  shutOutJavaScript(): void {
    isShutOut = true;
  }

  /** Call the global `main`, or go on with it. Return whether it has been suspended again. */
  resume(result: string): boolean {
    this.result = result;
    if (this.suspended) {
      winding = "up";
      this.wasm.asyncify_start_rewind(this.unwound);
    }
    this.wasm.proxy_c_to_js_has_attr(...this.entry);
    winding = null;
    if (this.suspended) this.wasm.asyncify_stop_unwind();
    return this.suspended;
  }

  /** For Python to call, with no arguments. It returns what the next `resume` is given. */
  readonly suspend = (): string | undefined => {
    this.suspended = !this.suspended;
    winding = this.suspended ? "down" : null;
    if (!this.suspended) {
      this.wasm.asyncify_stop_rewind();
      return this.result;
    }
    const bounds = [this.unwound + 8, this.unwound + UNWOUND_BYTES];
    new Uint32Array(this.wasm.memory.buffer, this.unwound, 2).set(bounds);
    this.wasm.asyncify_start_unwind(this.unwound);
  };

  /** Only while it is suspended. */
  collectGarbage(): void {
    const { wasm } = this;
    const stack = [wasm.emscripten_stack_get_current(), wasm.emscripten_stack_get_base()] as const;
    new Uint8Array(wasm.memory.buffer).copyWithin(this.roots, ...stack);
    this.collect();
  }

  bytesAt(address: number, count: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, address, count).slice();
  }
}
