// Gives a project back to the user: one file as itself, several as a zip.

import { zipSync } from "fflate";
import { baseName, type Contents, type SourceFile } from "./project.js";

export function saveProject({ name, files }: Contents): void {
  const [first] = files;
  if (first && files.length === 1) {
    download(baseName(first.path), bytesOf(first));
  } else {
    const zip = zipSync(Object.fromEntries(files.map((file) => [file.path, bytesOf(file)])));
    download(`${name.replace(/\.(zip|jar|java)$/i, "")}.zip`, new Uint8Array(zip));
  }
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

function bytesOf({ text, lineEnd = "\n", marked, original }: SourceFile): Uint8Array<ArrayBuffer> {
  return original ?? new TextEncoder().encode((marked ? "\uFEFF" : "") + text.replaceAll("\n", lineEnd));
}
