// Small helpers for the document. Text is always set as text, never as markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found as Kind;
}

export function inside<Kind extends HTMLElement = HTMLElement>(
  parent: HTMLElement,
  selector: string,
): Kind {
  const found = parent.querySelector<Kind>(selector);
  if (!found) throw new Error(`index.html has no ${selector}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return Object.assign(make("button", className, label), { type: "button", onclick });
}

export function list(lines: string[]): HTMLElement {
  return make("ul", "", ...lines.map((line) => make("li", "", line)));
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Calls `take` whenever the reader has chosen files with that input, even the same again. */
export function onChosen(id: string, take: (files: File[]) => Promise<void>): void {
  const input = byId<HTMLInputElement>(id);
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) take(files);
  };
}

export function focusKit(): void {
  byId("kit").focus({ preventScroll: true });
}
