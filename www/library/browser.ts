// The npm package's entry point in a browser.

import { Engine } from "../engine/engine.js";
import { webPlatform, type WebSettings } from "../engine/web.js";

export type { Progress } from "../engine/downloads.js";
export type { Engine, Project } from "../engine/engine.js";
export type * from "../engine/types.js";
export type Settings = WebSettings;

/** An engine over the index at an address. Nothing is loaded before the first question. */
export function createEngine(settings: Settings): Engine {
  if (!(settings as Partial<Settings> | undefined)?.index) {
    throw new Error("In a browser, createEngine needs the address of an index: createEngine({ index: '/index/' }).");
  }
  return new Engine(webPlatform(settings));
}
