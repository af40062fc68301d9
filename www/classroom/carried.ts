// The files that a classroom page carries within itself, as `src/classroom.rs` writes them.

import { spawnFromBlob, unzipped } from "../engine/blob.js";
import type { Platform } from "../engine/platform.js";
import type { SourceFile } from "../playground/project.js";

const elements = new Map(
  Array.from(document.querySelectorAll<HTMLElement>("script[data-file]"), (element) => [element.dataset.file, element]),
);

export const platform: Platform = {
  wasm: async () => unzipped(await bytes("engine")),
  indexFile: (name) => bytes(`index/${name}`),
  model: () => Promise.all([bytes("weights"), bytes("gate")]),
  spawn: spawnFromBlob,
};

export function has(name: string): boolean {
  return elements.has(name);
}

export async function text(name: string): Promise<string> {
  return new TextDecoder().decode(await bytes(name));
}

export async function starters(): Promise<SourceFile[]> {
  const files = [];
  for (let number = 0; has(`starter/${number}/path`); number++) {
    const [path, written] = await Promise.all([text(`starter/${number}/path`), text(`starter/${number}/text`)]);
    files.push({ path, text: written.replace(/\r\n?/g, "\n") });
  }
  return files;
}

/** The browser decodes a `data:` address off the page's thread, and asks no server. */
async function bytes(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const base64 = elements.get(name)?.textContent;
  if (base64 === undefined) throw new Error(`This file is damaged or cut short: it lacks its part “${name}”.`);
  return new Uint8Array(await (await fetch(`data:;base64,${base64}`)).arrayBuffer());
}
