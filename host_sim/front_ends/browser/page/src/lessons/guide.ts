// The text beside the editor: the lesson, the API page, and the list of the platform's source.

import { fetchPacked } from "../bytes";
import { button, byId, make } from "../dom";
import { notify } from "../notice";

type Sources = Record<string, string>;

// The rooms of docs/architecture.md that a program builds on come first.
const ROOMS = ["kernel", "gui", "system", "drivers", "boards", "game", "ui", "match"];

export class Guide {
  private sources: Sources | undefined;

  /** `api` is HTML that the build has made. */
  constructor(
    api: string,
    private readonly showSource: (path: string, text: string) => void,
  ) {
    byId("api").innerHTML = api;
    byId("guide").onclick = (event) => {
      const link = (event.target as HTMLElement).closest<HTMLElement>(
        "[data-shows], [data-source]",
      );
      if (!link) return;
      event.preventDefault();
      if (link.dataset.shows) this.turnTo(link.dataset.shows);
      else this.openSource(link.dataset.source ?? "");
    };
  }

  /** `text` is HTML that the build has made. */
  showLesson(text: string): void {
    byId("lesson-text").innerHTML = text;
    this.turnTo("lesson-text");
    byId("lesson-text").scrollTop = 0;
  }

  private turnTo(page: string): void {
    for (const tab of byId("guide").querySelectorAll<HTMLElement>(".tabs [data-shows]")) {
      tab.ariaCurrent = String(tab.dataset.shows === page);
      byId(tab.dataset.shows ?? "").hidden = tab.dataset.shows !== page;
    }
    if (page === "sources") this.fetchSources();
  }

  private async openSource(path: string): Promise<void> {
    const text = (await this.fetchSources())[path];
    if (text !== undefined) this.showSource(path, text);
  }

  private async fetchSources(): Promise<Sources> {
    if (this.sources) return this.sources;
    try {
      this.sources = (await fetchPacked<{ sources: Sources }>("python.bin")).sources;
    } catch {
      notify("The source could not be fetched. Check the connection, and try again.");
      return {};
    }
    const paths = Object.keys(this.sources).filter((path) => !path.endsWith("__init__.py"));
    const folders = [...ROOMS.map((room) => `firmware/${room}/`), "lib/"].flatMap((folder) => {
      const links = paths
        .filter((path) => path.startsWith(folder))
        .map((path) => button(path.slice(folder.length), () => this.openSource(path)));
      return [make("h3", "", folder), make("div", "tools small", ...links)];
    });
    byId("sources").replaceChildren(...folders);
    return this.sources;
  }
}
