// Reads chosen files, folders and zips as a project.

import { unzipSync } from "fflate";
import { messageOf } from "../workbench/session.js";
import {
  baseName,
  cleanPath,
  type Contents,
  MAX_FILE_BYTES,
  MAX_FILES,
  MAX_PROJECT_BYTES,
  type SourceFile,
} from "./project.js";

const MAX_ZIP_BYTES = 200 * 1024 * 1024;
const ZIP = /\.(zip|jar)$/i;

export async function readProject(
  chosen: (File | FileSystemEntry)[],
  encoding: string,
): Promise<{ contents: Contents; warning: string | undefined }> {
  const reader = new Reader(encoding);
  for (const item of chosen) {
    if (item instanceof File) await reader.file(item.webkitRelativePath || item.name, item);
    else await reader.entry(item);
  }
  const files = reader.files.sort((a, b) => a.path.localeCompare(b.path));
  const [first] = files;
  const { skipped } = reader;
  const more = skipped.length > 3 ? ` ${skipped.length - 3} more were left out too.` : "";
  const warning = skipped.length > 0 ? skipped.slice(0, 3).join(" ") + more : undefined;
  if (!first) throw new Error(warning ?? "There is no .java file in what you opened.");
  const [top] = chosen;
  const name = (top instanceof File && top.webkitRelativePath.split("/")[0]) || (top?.name ?? first.path);
  return { contents: { name, files, path: first.path, cursor: 0 }, warning };
}

class Reader {
  readonly files: SourceFile[] = [];
  readonly skipped: string[] = [];
  readonly #paths = new Set<string>();
  #bytes = 0;

  constructor(readonly encoding: string) {}

  async entry(entry: FileSystemEntry): Promise<void> {
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => {
        (entry as FileSystemFileEntry).file(...settle);
      });
      return this.file(cleanPath(entry.fullPath), file);
    }
    if (entry.name.startsWith(".")) return;
    const folder = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...settle) => {
        folder.readEntries(...settle);
      });
      if (batch.length === 0) return;
      for (const child of batch) await this.entry(child);
    }
  }

  async file(path: string, file: File): Promise<void> {
    // An archive inside a folder is a dependency or a build product, not the project.
    if (ZIP.test(path) && !path.includes("/")) return this.#zip(file);
    if (this.#admit(path, file.size)) await this.#add(path, new Uint8Array(await file.arrayBuffer()));
  }

  async #zip(file: File): Promise<void> {
    if (file.size > MAX_ZIP_BYTES) throw new Error(`${file.name} is larger than the limit of 200 MB for a zip.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    let entries;
    try {
      // An entry is unpacked into a buffer of its declared size, so the limits hold even if it lies.
      entries = unzipSync(bytes, { filter: ({ name, originalSize }) => this.#admit(cleanPath(name), originalSize) });
    } catch (cause) {
      throw new Error(`Cannot open ${file.name}: ${messageOf(cause)}`, { cause });
    }
    for (const [name, unpacked] of Object.entries(entries)) await this.#add(cleanPath(name), new Uint8Array(unpacked));
  }

  #admit(path: string, size: number): boolean {
    if (!/\.java$/i.test(path) || /(^|\/)(\.|__MACOSX\/)/.test(path)) return false;
    if (size > MAX_FILE_BYTES) return this.#skip(path, "it is larger than the limit of 2 MB");
    if (this.#paths.has(path)) return this.#skip(path, "another file has the same name");
    this.#paths.add(path);
    this.#bytes += size;
    if (this.#paths.size > MAX_FILES || this.#bytes > MAX_PROJECT_BYTES) {
      throw new Error("A project may have at most 5,000 Java files and 50 MB. Open one module of it.");
    }
    return true;
  }

  async #add(path: string, original: Uint8Array<ArrayBuffer>): Promise<void> {
    const text = await decode(original, this.encoding);
    if (/[\0\uFFFD]/.test(text)) {
      // Saving it again would destroy its accents.
      this.#skip(path, `it is not ${this.encoding} text; choose its encoding in the settings`);
      return;
    }
    const marked = original.subarray(0, 3).join() === "239,187,191";
    const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    this.files.push({ path, text: text.replace(/\r\n?/g, "\n"), lineEnd, marked, original });
  }

  #skip(path: string, reason: string): false {
    this.skipped.push(`${baseName(path)} was left out: ${reason}.`);
    return false;
  }
}

/** Unlike `TextDecoder`, this lets a byte order mark decide. */
function decode(bytes: Uint8Array<ArrayBuffer>, encoding: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = reject;
    reader.readAsText(new Blob([bytes]), encoding);
  });
}
