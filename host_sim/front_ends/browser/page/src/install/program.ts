// A program from the editor, made ready for a board.

import { Board } from "../board";
import { hexOfText } from "../bytes";
import { sourcesIn } from "../lessons/board-files";
import type { Files } from "../messages";
import { Refusal } from "../notice";
import type { Recipe } from "./recipe";

function imports(files: Files, module: string): boolean {
  const statement = new RegExp(`^[^#\\n]*\\b(from|import|__import__)\\b.*\\b${module}\\b`, "m");
  return sourcesIn(files).some(([, text]) => statement.test(text));
}

export function isTetris(program: Files): boolean {
  return imports(program, "firmware\\.(start|app)");
}

/** With the platform and the panel's drivers, if it imports them. */
export function withPlatform(program: Files, platform: Files, recipe: Recipe): Files {
  const isWanted = ([path]: [string, string]) =>
    !path.startsWith("firmware/") || imports(program, "firmware");
  const isImported = ([path]: [string, string]) =>
    imports(program, path.replace(".py", "")) && !(`lib/${path}` in program);
  const ours = [
    ...Object.entries(platform).filter(isWanted),
    ...Object.entries(recipe.drivers).filter(isImported),
  ];
  return { ...Object.fromEntries(ours), ...program };
}

/** A mistake is better named here than by a board that stays dark. A kit out of sight compiles it. */
export async function checkSyntax(program: Files): Promise<void> {
  // The page's MicroPython cannot make machine code.
  const sources = sourcesIn(program)
    .filter(([, text]) => !text.includes("@micropython."))
    .map(([path, text]) => `compile(${JSON.stringify(text)}, ${JSON.stringify(path)}, "exec")\n`);
  const kit = new Board();
  const traceback = await new Promise<string>((resolve, reject) => {
    kit.on("traceback", resolve);
    kit.on("failed", (reason) => reject(new Error(reason)));
    kit.on("program", (state) => state === "running" || resolve(""));
    kit.start({ files: {}, program: { "main.py": hexOfText(sources.join("")) } });
  }).finally(() => kit.stop());
  const [, path, line, error] = traceback.match(/File "(.*)", line (\d+)\n(\S.*)/) ?? [];
  if (error) throw new Refusal(`Line ${line} of ${path} has a mistake: ${error}. Mend it first.`);
}
