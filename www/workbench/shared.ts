// One engine for each index that a page uses, however many editors it has.

import { type Signal, signal } from "@preact/signals";
import type { Progress } from "../engine/downloads.js";
import { Engine } from "../engine/engine.js";
import type { Platform } from "../engine/platform.js";
import { webPlatform } from "../engine/web.js";

export interface SharedEngine {
  engine: Engine;
  progress: Signal<Progress | undefined>;
}

const engines = new Map<string, SharedEngine>();

/** The site's own folder. Scripts lie in `assets/`, and the page that runs them may be anywhere. */
export const site = new URL(/* @vite-ignore */ "..", import.meta.url);

/** `adapt` counts for the call that makes the engine. */
export function sharedEngine(
  index = new URL("index/", site),
  adapt = (platform: Platform): Platform => platform,
): SharedEngine {
  const key = index.href.replace(/\/$/, "");
  let shared = engines.get(key);
  if (!shared) {
    const progress = signal<Progress | undefined>();
    const engine = new Engine(adapt(webPlatform({ index, onProgress: (now) => (progress.value = now) })));
    engines.set(key, (shared = { engine, progress }));
  }
  return shared;
}
