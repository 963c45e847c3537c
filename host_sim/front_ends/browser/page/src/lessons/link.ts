// A project as a link. It is a zip after the #, a part that a browser sends to no server.

import { toBase64 } from "../bytes";
import type { Files } from "../messages";
import { Refusal } from "../notice";
import { type Opened, openZip, zipOf } from "./archive";

const START = "#program=";
const LONGEST_LINK = 16_000;

export function isLink(hash: string): boolean {
  return hash.startsWith(START);
}

export function linkTo(files: Files, folder: string): string {
  const base64 = toBase64(zipOf(files, `${folder}/`));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > LONGEST_LINK) {
    throw new Refusal(
      `Its link would have ${text.length} characters, and the limit is ${LONGEST_LINK}. ` +
        "Download the project, and send that.",
    );
  }
  return location.origin + location.pathname + START + text;
}

export function projectOfLink(hash: string): Opened {
  const text = hash.slice(START.length);
  if (text.length > LONGEST_LINK) {
    throw new Refusal(`The link is longer than the limit of ${LONGEST_LINK} characters.`);
  }
  let binary: string;
  try {
    binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    throw new Refusal("The link is damaged, or was cut short.");
  }
  return openZip(
    "The link",
    Uint8Array.from(binary, (letter) => letter.charCodeAt(0)),
  );
}
