// A project as the playground keeps it.

import { splitAtCursor } from "../editor/marker.js";
import main from "./samples/Main.java?raw";

export interface SourceFile {
  path: string;
  /** With `\n` for each line end. */
  text: string;
  /** What it is saved with. The default is `\n`. */
  lineEnd?: string;
  /** Whether it was UTF-8 with a byte order mark. */
  marked?: boolean;
  /** The bytes that it was opened from, for as long as it is not edited. */
  original?: Uint8Array<ArrayBuffer> | undefined;
}

/** Where the user is in a project. */
export interface Place {
  path: string;
  cursor: number;
}

export interface Contents extends Place {
  name: string;
  files: SourceFile[];
}

export interface Sample extends Contents {
  topic: string;
}

const { text, cursor } = splitAtCursor(main);
export const emptyProject: Contents = {
  name: "Untitled",
  path: "Main.java",
  cursor,
  files: [{ path: "Main.java", text }],
};

export const MAX_FILE_BYTES = 2 * 1024 * 1024;
export const MAX_PROJECT_BYTES = 50 * 1024 * 1024;
export const MAX_FILES = 5000;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A relative path that stays inside the folder that a saved zip is unpacked in. */
export function cleanPath(path: string): string {
  return path
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part))
    .join("/");
}
