// What the engine needs from its surroundings: a web site, Node, or a single file that holds everything.

import type { Spawn } from "./protocol.js";

/** The only file of an index that is not named by its content. */
export const ROOT = "index.bin";

export interface Platform {
  /** The module, unzipped. */
  wasm(): Promise<Uint8Array<ArrayBuffer>>;
  /** A file of the index. With `fresh`, no cached copy will do. */
  indexFile(name: string, fresh: boolean): Promise<Uint8Array>;
  /** The token model's weights, and its gate. */
  model(): Promise<[Uint8Array, Uint8Array]>;
  spawn: Spawn;
}
