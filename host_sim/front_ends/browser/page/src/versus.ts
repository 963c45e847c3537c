// Versus needs a rival. This puts a second kit beside the first, and is the cable between them.

import { byId } from "./dom";
import { Kit } from "./kit";
import { notify } from "./notice";
import { site } from "./site";

const ROOM_FOR_TWO = "(min-width: 800px) and (min-height: 481px)";
const FLASH = "tetris-2";

export class Versus {
  private readonly spareSeat: HTMLElement;
  private second: Kit | undefined;
  private isOn = false;

  constructor(
    private readonly first: Kit,
    private readonly makeRoom: () => void,
  ) {
    this.spareSeat = first.root.cloneNode(true) as HTMLElement;
    this.spareSeat.querySelector("#to-game")?.remove();
    for (const part of this.spareSeat.querySelectorAll("[id]")) part.id += "-2";
    first.board.on("versus", (isWanted) => (isWanted ? this.begin() : this.end()));
    first.board.on("sent", (hex) => this.second?.board.order("received", hex));
  }

  kits(): Kit[] {
    return this.isOn && this.second ? [this.first, this.second] : [this.first];
  }

  private begin(): void {
    const mayHaveKeys = this.first.hasKeyboard || matchMedia("(any-pointer: fine)").matches;
    if (!(mayHaveKeys && matchMedia(ROOM_FOR_TWO).matches)) {
      this.first.board.order("leave_versus");
      notify(
        "Versus is for two people at one keyboard, in a window at least 800 pixels wide. " +
          "Here you can play Duel, against the computer.",
      );
      return;
    }
    this.makeRoom();
    byId("bench").append(this.spareSeat);
    const second = this.second ?? this.makeSecond();
    this.isOn = true;
    second.panel.switchOff();
    second.board.start({ files: second.flash.open(FLASH), is_second_kit: true });
    this.kits().forEach((kit, index) => {
      const seat = site.sideBySide[index] ?? site.alone;
      kit.setSeat(seat);
      kit.showStatus(seat.title);
    });
  }

  private makeSecond(): Kit {
    this.second = new Kit(this.spareSeat);
    this.second.board.on("sent", (hex) => this.first.board.order("received", hex));
    this.second.board.on("failed", (reason) => notify(`The second kit has stopped: ${reason}.`));
    return this.second;
  }

  private end(): void {
    if (!this.isOn) return;
    this.isOn = false;
    this.second?.board.stop();
    this.spareSeat.remove();
    this.first.setSeat(site.alone);
    this.first.showStatus(site.title, " on MicroPython");
  }
}
