// Keeps the index files of the first list in one record, since sixty trips to the HTTP cache outlast all other work.
//
// It is only a shortcut. Files are named by their content, and the engine asks for a fresh copy of a damaged one.

import { createStore, get, set } from "idb-keyval";
import { type Platform, ROOT } from "../engine/platform.js";
import { STORAGE_NAME } from "./storage.js";

type Files = Map<string, Uint8Array>;

const MAX_BYTES = 4_000_000;
const KEY = "first";

const store = createStore(`${STORAGE_NAME}-index`, "files");

/** A platform that notes the files which it is asked for until the first list is `shown`, and has them at hand next time. */
export function withFirstFiles(platform: Platform, shown: Promise<void>): Platform {
  const kept = (async () => (await get<Files>(KEY, store)) ?? new Map<string, Uint8Array>())().catch(() => undefined);
  const used: Files = new Map();
  let room = MAX_BYTES;
  let isNew = false;
  void shown
    .then(() => {
      room = 0;
      return isNew ? set(KEY, used, store) : undefined;
    })
    .catch(() => undefined);
  return {
    ...platform,
    async indexFile(name, fresh) {
      const atHand = fresh ? undefined : (await kept)?.get(name);
      const bytes = atHand ?? (await platform.indexFile(name, fresh));
      if (name !== ROOT && bytes.length <= room) {
        used.set(name, bytes);
        room -= bytes.length;
        isNew ||= !atHand;
      }
      return bytes;
    },
  };
}
