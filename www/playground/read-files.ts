// Reads chosen files, folders and zips as a project.

import { unzipSync } from "fflate";
import ignore, { type Ignore } from "ignore";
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
const IGNORE_FILE = /(^|\/)\.gitignore$/;
const ZIP = /\.(zip|jar)$/i;

export async function readProject(
  chosen: (File | FileSystemEntry)[],
  encoding: string,
): Promise<{ contents: Contents; warning: string | undefined }> {
  const reader = new Reader(encoding);
  const found = (await Promise.all(chosen.map(filesIn))).flat();
  for (const [path, file] of found) if (IGNORE_FILE.test(path)) reader.ignore(path, await file.text());
  for (const [path, file] of found) await reader.file(path, file);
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

async function filesIn(item: File | FileSystemEntry): Promise<[path: string, file: File][]> {
  if (item instanceof File) return [[item.webkitRelativePath || item.name, item]];
  if (item.isFile) {
    const file = await new Promise<File>((...settle) => {
      (item as FileSystemFileEntry).file(...settle);
    });
    return [[cleanPath(item.fullPath), file]];
  }
  if (item.name.startsWith(".")) return [];
  const folder = (item as FileSystemDirectoryEntry).createReader();
  const found: [string, File][][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => {
      folder.readEntries(...settle);
    });
    if (batch.length === 0) return found.flat();
    for (const child of batch) found.push(await filesIn(child));
  }
}

class Reader {
  readonly files: SourceFile[] = [];
  readonly skipped: string[] = [];
  readonly #paths = new Set<string>();
  /** Each `.gitignore` with its folder. A deeper one overrules those above it. */
  readonly #ignores: [string, Ignore][] = [];
  #bytes = 0;

  constructor(readonly encoding: string) {}

  ignore(path: string, rules: string): void {
    this.#ignores.push([path.slice(0, -baseName(path).length), ignore({ ignorecase: false }).add(rules)]);
    this.#ignores.sort(([a], [b]) => a.length - b.length);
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
      const rules = unzipSync(bytes, {
        filter: ({ name, originalSize }) => IGNORE_FILE.test(name) && originalSize < 1e5,
      });
      for (const [name, text] of Object.entries(rules)) this.ignore(cleanPath(name), new TextDecoder().decode(text));
      entries = unzipSync(bytes, { filter: ({ name, originalSize }) => this.#admit(cleanPath(name), originalSize) });
    } catch (cause) {
      throw new Error(`Cannot open ${file.name}: ${messageOf(cause)}`, { cause });
    }
    for (const [name, unpacked] of Object.entries(entries)) await this.#add(cleanPath(name), new Uint8Array(unpacked));
  }

  #admit(path: string, size: number): boolean {
    if (!/\.java$/i.test(path) || /(^|\/)(\.|__MACOSX\/)/.test(path)) return false;
    if (this.#isIgnored(path)) return this.#skip(path, "git ignores it");
    if (size > MAX_FILE_BYTES) return this.#skip(path, "it is larger than the limit of 2 MB");
    if (this.#paths.has(path)) return this.#skip(path, "another file has the same name");
    this.#paths.add(path);
    this.#bytes += size;
    if (this.#paths.size > MAX_FILES || this.#bytes > MAX_PROJECT_BYTES) {
      throw new Error("A project may have at most 5,000 Java files and 50 MB. Open one module of it.");
    }
    return true;
  }

  #isIgnored(path: string): boolean {
    const above = this.#ignores.filter(([folder]) => path.startsWith(folder));
    const verdicts = above.map(([folder, rules]) => rules.test(path.slice(folder.length)));
    return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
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
