// The engine on a web site: static files, and a worker from a Blob.

import { type OnProgress, Downloads } from "./downloads.js";
import type { Platform } from "./platform.js";
import { spawnFromBlob, unzipped } from "./blob.js";

export interface WebSettings {
  /** The address of the index's folder, relative to the page. */
  index: string | URL;
  /** The address of the wasm module, if it is not where the bundler put it. The token model then lies beside it. */
  wasm?: string | URL;
  /** Hears how the downloads are going, and `undefined` when there are none. */
  onProgress?: OnProgress;
}

export function webPlatform({ index, wasm, onProgress }: WebSettings): Platform {
  const downloads = new Downloads(onProgress);
  const folder = new URL(index, document.baseURI);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  const module = wasm ?? new URL("../generated/engine.wasm.gz?no-inline", import.meta.url);
  const beside = (name: string): URL | undefined => (wasm ? new URL(name, new URL(wasm, document.baseURI)) : undefined);
  const weights = beside("tokens.bin") ?? new URL("../../models/tokens.bin?no-inline", import.meta.url);
  const gate = beside("tokens-gate.bin") ?? new URL("../../models/tokens-gate.bin?no-inline", import.meta.url);
  let attempts = 0;
  return {
    wasm: async () => unzipped(await downloads.get(new URL(module, document.baseURI), "engine", attempts++ > 0)),
    indexFile: (name, fresh) => downloads.get(new URL(name, folder), "index", fresh),
    model: () => Promise.all([downloads.get(weights, "model", false), downloads.get(gate, "model", false)]),
    spawn: spawnFromBlob,
  };
}
