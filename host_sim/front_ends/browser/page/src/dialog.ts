// Asks the reader something, over the rest of the page.

import { button, make } from "./dom";

type Content = (Node | string)[];

export class Dialog {
  readonly element = make("dialog", "");
  readonly closed: Promise<string>;

  constructor(private readonly title: string) {
    this.element.setAttribute("aria-label", title);
    document.body.append(this.element);
    this.closed = new Promise((resolve) => {
      this.element.onclose = () => {
        this.element.remove();
        resolve(this.element.returnValue);
      };
    });
  }

  /** Each answer is a button that closes it. Enter in a field gives the first. */
  show(content: Content, answers: string[]): this {
    const close = (answer: string) => this.element.close(answer);
    const buttons = answers.map((answer, index) =>
      button(answer, () => close(answer), index === 0 && answers.length > 1 ? "primary" : ""),
    );
    const parts = content.map((part) => (typeof part === "string" ? make("p", "", part) : part));
    const row = make("div", "tools", ...buttons);
    this.element.replaceChildren(make("h2", "", this.title), ...parts, row);
    this.element.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      close(answers[0] ?? "");
    };
    if (!this.element.open) this.element.showModal();
    return this;
  }
}

/** The answer, or "Cancel", or "" for Escape. */
export function ask(title: string, content: Content, ...answers: string[]): Promise<string> {
  return new Dialog(title).show(content, [...answers, "Cancel"]).closed;
}

export async function confirm(title: string, content: Content, yes: string): Promise<boolean> {
  return (await ask(title, content, yes)) === yes;
}

export function field(label: string, value: string): [HTMLElement, HTMLInputElement] {
  const input = Object.assign(make("input", ""), { value, spellcheck: false });
  input.autocapitalize = "off";
  input.onfocus = () => input.select();
  return [make("label", "field", label, input), input];
}
