// Downloads, opens and shares whole projects.

import { ask, field } from "../dialog";
import { byId, onChosen } from "../dom";
import { notify, notifyIfRefused } from "../notice";
import { openFiles } from "./archive";
import { onlyForBoard } from "./board-files";
import type { Course } from "./course";
import { linkTo } from "./link";
import { addProject, type Project } from "./project";

const PICKERS = { "A zip, or files…": "project-files", "A folder…": "project-folder" };

export function setUpExchange(
  course: Course,
  current: () => Project,
  choose: (project: Project) => void,
): void {
  async function open(chosen: File[]): Promise<void> {
    const { title, files, leftOut } = await openFiles(chosen);
    choose(addProject(title, files));
    if (leftOut.length) notify(`Left out, for their names or places: ${leftOut.join(", ")}.`);
  }

  async function share(): Promise<void> {
    const project = current();
    const link = linkTo(onlyForBoard(project.files(), course), project.folderName());
    const [label, input] = field("The link", link);
    input.readOnly = true;
    const about =
      "The link holds the whole program, and no server keeps a copy. " +
      "Whoever opens it sees the code first, and can run it.";
    if ((await ask("Share as a link", [about, label], "Copy")) !== "Copy") return;
    try {
      await navigator.clipboard.writeText(link);
      notify("The link has been copied.");
    } catch {
      notify("This browser does not let the page copy it. Copy it from the box under Share.");
    }
  }

  byId("download").onclick = () => current().download();
  byId("share").onclick = () => notifyIfRefused(share);
  byId("open").onclick = async () => {
    const about = "It becomes a project of your own, beside those that you have.";
    const answer = await ask("Open a project", [about], ...Object.keys(PICKERS));
    if (answer in PICKERS) byId(PICKERS[answer as keyof typeof PICKERS]).click();
  };
  for (const id of Object.values(PICKERS)) {
    onChosen(id, (chosen) => notifyIfRefused(() => open(chosen)));
  }
}
