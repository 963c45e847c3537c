// The part of the interpreter's interface that we use. Its package has no types.
declare module "@micropython/micropython-webassembly-pyscript" {
  export interface MicroPython {
    _module: { stringToUTF8(text: string, address: number, room: number): void };
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, content: string | Uint8Array): void;
    };
    globals: { get<Value>(name: string): Value; set(name: string, value: unknown): void };
    registerJsModule(name: string, module: object): void;
    runPython(code: string): unknown;
  }
  export function loadMicroPython(options: {
    url: string;
    pystack: number;
    heapsize: number;
    stdin(): null;
    stdout(line: string): void;
  }): Promise<MicroPython>;
}
