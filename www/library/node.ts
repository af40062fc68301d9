// The npm package's entry point in Node.

import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { Engine } from "../engine/engine.js";
import type { Spawn } from "../engine/protocol.js";

export type { Engine, Project } from "../engine/engine.js";
export type * from "../engine/types.js";

export interface Settings {
  /** The index's folder. The default is the one in this package. */
  index?: string | URL;
}

/** An engine over the index in a folder. An idle one does not keep the process alive. */
export function createEngine({ index }: Settings = {}): Engine {
  const here = dirname(fileURLToPath(import.meta.url));
  const folder = index instanceof URL ? fileURLToPath(index) : (index ?? join(here, "../site/index"));
  return new Engine({
    wasm: async () => gunzipSync(await readFile(join(here, "engine.wasm.gz"))),
    indexFile: (name) => readFile(join(folder, name)),
    model: () => Promise.all([readFile(join(here, "tokens.bin")), readFile(join(here, "tokens-gate.bin"))]),
    spawn,
  });
}

const spawn: Spawn = (script, reply) => {
  const asInABrowser = `(self => { ${script}\n})(require("node:worker_threads").parentPort)`;
  const worker = new Worker(asInABrowser, { eval: true, execArgv: [] });
  worker.on("message", reply).on("error", (error) => {
    reply({ trap: String(error) });
  });
  return {
    post: (message) => {
      worker.postMessage(message);
    },
    setBusy: (busy) => {
      if (busy) worker.ref();
      else worker.unref();
    },
    stop: () => void worker.terminate(),
  };
};
