// The engine on a web site: static files, and a worker from a Blob.

import { type OnProgress, Downloads } from "./downloads.js";
import type { Platform } from "./platform.js";
import type { Reply, Spawn } from "./protocol.js";

export interface WebSettings {
  /** The address of the index's folder, relative to the page. */
  index: string | URL;
  /** The address of the wasm module, if it is not where the bundler put it. */
  wasm?: string | URL;
  /** Hears how the downloads are going, and `undefined` when there are none. */
  onProgress?: OnProgress;
}

export function webPlatform({ index, wasm, onProgress }: WebSettings): Platform {
  const downloads = new Downloads(onProgress);
  const folder = new URL(index, document.baseURI);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  const module = wasm ?? new URL("../generated/engine.wasm.gz?no-inline", import.meta.url);
  let attempts = 0;
  return {
    wasm: async () => unzipped(await downloads.get(new URL(module, document.baseURI), "engine", attempts++ > 0)),
    indexFile: (name, fresh) => downloads.get(new URL(name, folder), "index", fresh),
    spawn: spawnFromBlob,
  };
}

/** A Blob is the one source of a worker that serves a script from another origin, and a page from a file. */
export const spawnFromBlob: Spawn = (script, reply) => {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { name: "nextcall" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    reply(data);
  };
  worker.onerror = (event) => {
    const cause = event.message || "if the page has a content security policy, worker-src needs blob:";
    reply({ trap: `The engine's worker did not run (${cause}).` });
  };
  return {
    post: (message) => {
      worker.postMessage(message);
    },
    stop: () => {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
};

/** Some hosts declare a `.gz` file's encoding, and then the browser has unzipped it already. */
export async function unzipped(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Error("The engine's file is damaged or cut short.", { cause });
  }
}
