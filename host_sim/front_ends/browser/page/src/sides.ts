// Opens and closes the panels. Inside and Lessons can be open together.

import { byId } from "./dom";

export type Side = "inside" | "lessons" | "saves";

const SIDES: Side[] = ["inside", "lessons", "saves"];

function tabOf(side: Side): HTMLElement {
  return document.querySelector(`[aria-controls=${side}]`) as HTMLElement;
}

export class Sides {
  constructor(
    offered: Record<Side, boolean>,
    private readonly changed: (side: Side, isOpen: boolean) => void,
  ) {
    for (const side of SIDES) {
      tabOf(side).hidden = !offered[side];
      tabOf(side).onclick = () => {
        this.set(side, !this.isOpen(side));
        // On a phone, they open below the kit.
        const parts = side === "lessons" ? ["lessons", "guide"] : [side];
        for (const id of parts) byId(id).scrollIntoView({ block: "nearest" });
      };
    }
  }

  isOpen(side: Side): boolean {
    return !byId(side).hidden;
  }

  set(side: Side, isOpen: boolean): void {
    if (isOpen === this.isOpen(side)) return;
    for (const other of isOpen ? SIDES : []) {
      if ((other === "saves") !== (side === "saves")) this.set(other, false);
    }
    byId(side).hidden = !isOpen;
    tabOf(side).setAttribute("aria-expanded", String(isOpen));
    byId("guide").hidden = !this.isOpen("lessons");
    document.body.classList.toggle(`has-${side}`, isOpen);
    document.body.classList.toggle("has-side", SIDES.some(this.isOpen));
    this.changed(side, isOpen);
  }

  closeAll(): void {
    for (const side of SIDES) this.set(side, false);
  }
}
