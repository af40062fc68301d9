// What a web site and a classroom file both need to start the engine in a browser.

import type { Reply, Spawn } from "./protocol.js";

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
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Error("The engine's file is damaged or cut short.", { cause });
  }
}
