// One kit on the page: its display, LED, buzzer and buttons, and the list of its keys.

import { Board } from "./board";
import { inside, make } from "./dom";
import { Flash } from "./flash";
import { Panel } from "./panel";
import { type Seat, site } from "./site";
import { connectSpeaker } from "./speaker";

const ARROWS: Record<string, string> = { "<": "←", ">": "→", Up: "↑", Down: "↓" };
const CAPS_OF_A_PROGRAM = { left: "<", right: ">", rotate: "Up Enter" };
const CAPS_OF_THE_KIT: Seat["caps"] = { "the three buttons": "J K L" };
const CAPS_OF_INITIALS = { type: "A–Z", correct: "Bksp", OK: "Enter" };

export class Kit {
  readonly board = new Board();
  readonly flash = new Flash(this.board);
  readonly panel: Panel;
  private seat: Seat = site.alone;
  hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  /** null unless Tetris is running. */
  private hasHold: boolean | null = null;
  private isTyping = false;

  /** `root` is a .seat of index.html. */
  constructor(readonly root: HTMLElement) {
    const { board } = this;
    this.panel = new Panel(inside(root, ".kit"));
    for (const label of root.querySelectorAll<HTMLElement>("[data-pin]")) {
      label.textContent = site.pins[label.dataset.pin ?? ""] ?? "";
    }
    board.on("panel", (picture) => this.panel.show(picture));
    board.on("led", (level) =>
      inside(root, ".led").style.setProperty("--glow", `${(level / 65535) ** 0.45}`),
    );
    board.on("hertz", (tone) => inside(root, ".buzzer").classList.toggle("sounding", tone > 0));
    board.on("has_hold", (hasHold) => this.setHasHold(hasHold));
    board.on("typing", (isTyping) => {
      this.isTyping = isTyping;
      this.showKeys();
    });
    connectSpeaker(board);
    this.setUpButtons();
    this.showKeys();
  }

  /** Where room is short, the subject is cut, and never the state. */
  showStatus(subject: string, state = ""): void {
    inside(this.root, ".status").replaceChildren(make("span", "", subject), state);
  }

  /** The key's name for the board, or nothing if it is the other player's. */
  keyFor(name: string): string | undefined {
    return this.seat.keys ? this.seat.keys[name] : name;
  }

  takesLetters(): boolean {
    return this.isTyping;
  }

  setHasHold(hasHold: boolean | null): void {
    this.hasHold = hasHold;
    this.showKeys();
  }

  setSeat(seat: Seat): void {
    this.seat = seat;
    this.showKeys();
    this.tellCaps();
  }

  /** The game teaches the controls of whatever was used last. */
  noteDevice(hasKeyboard: boolean): void {
    if (hasKeyboard === this.hasKeyboard) return;
    this.hasKeyboard = hasKeyboard;
    this.tellCaps();
  }

  /** Also for each new board. */
  tellCaps(): void {
    this.board.order("caps", this.hasKeyboard ? this.seat.caps : {});
  }

  private showKeys(): void {
    const { hold, ...withoutHold } = this.seat.caps;
    const asOnTheKit = this.seat === site.alone ? CAPS_OF_THE_KIT : {};
    const ofTetris = { ...(this.hasHold ? this.seat.caps : withoutHold), ...asOnTheKit };
    const usual = this.hasHold === null ? CAPS_OF_A_PROGRAM : ofTetris;
    const rows = Object.entries(this.isTyping ? CAPS_OF_INITIALS : usual).map(([action, caps]) => {
      const keys = caps.split(/ +/).map((cap) => make("kbd", "", ARROWS[cap] ?? cap));
      return make("li", "", ...keys, ` ${action}`);
    });
    inside(this.root, ".keys").replaceChildren(...rows);
    inside(this.root, ".extras").hidden = this.hasHold === null;
    inside(this.root, "[data-button=hold]").hidden = !this.hasHold;
  }

  private setUpButtons(): void {
    const { board } = this;
    const buttons = this.root.querySelectorAll<HTMLElement>("[data-button]");
    for (const button of buttons) {
      const name = button.dataset.button ?? null;
      button.onpointerdown = ({ pointerId, pointerType, button: which }) => {
        if (which !== 0) return;
        if (pointerType === "touch") this.noteDevice(false);
        button.setPointerCapture(pointerId);
        board.order("touch", `finger ${pointerId}`, name);
      };
      button.onlostpointercapture = ({ pointerId }) =>
        board.order("touch", `finger ${pointerId}`, null);
      button.onclick = ({ detail }) => {
        if (detail) return; // only a screen reader's click comes without a pointer
        board.order("touch", "click", name);
        setTimeout(() => board.order("touch", "click", null), 50);
      };
      button.oncontextmenu = (event) => event.preventDefault();
    }
    board.on("pressed", (pressed) => {
      for (const button of buttons) {
        button.classList.toggle("down", pressed.includes(button.dataset.button ?? ""));
      }
    });
  }
}
