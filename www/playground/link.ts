// A project in the fragment of a link, which browsers never send to a server.

import { cleanPath, type Contents, MAX_FILE_BYTES } from "./project.js";

/** Browsers refuse addresses not far beyond this. */
const MAX_FRAGMENT_LENGTH = 500_000;
const MAX_UNPACKED_BYTES = 2 * MAX_FILE_BYTES;

export async function toFragment({ name, files, path, cursor }: Contents): Promise<string> {
  const json = new Blob([JSON.stringify({ name, path, cursor, files: files.map((file) => [file.path, file.text]) })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MAX_FRAGMENT_LENGTH || json.size > MAX_UNPACKED_BYTES) {
    throw new Error("This project is too large for a link. Use Save, and send the file.");
  }
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Contents> {
  try {
    const base64 = fragment.replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited());
    return checked(await new Response(unpacked).json());
  } catch (cause) {
    throw new Error("This link is cut short, damaged or over 4 MB, so its code cannot be read.", { cause });
  }
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, stream) {
      length += chunk.length;
      if (length > MAX_UNPACKED_BYTES) throw new Error("too large");
      stream.enqueue(chunk);
    },
  });
}

function checked(json: unknown): Contents {
  const { name, path, cursor, files } = json as Record<string, unknown>;
  if (!Array.isArray(files) || files.length === 0) throw new Error("no files");
  return {
    name: String(name),
    path: String(path),
    cursor: Math.max(0, Number(cursor) | 0),
    files: (files as unknown[][]).map(([path, text]) => ({
      path: cleanPath(String(path)) || "Main.java",
      text: String(text).replace(/\r\n?/g, "\n"),
    })),
  };
}
