// What tools/web/lessons.py has packed. It is fetched when the lessons are first opened.

import type { Files } from "../messages";

export interface Lesson {
  name: string;
  title: string;
  files: Files;
  /** HTML that the build has made of the tutorial. */
  text: string;
}

export interface Course {
  lessons: Lesson[];
  /** HTML, as is the next. */
  api: string;
  aboutProjects: string;
  /** A pattern for the names of the files and folders that never go to a board. */
  neverOnBoard: string;
  spriteLimits: { side: number; pixels: number };
}
