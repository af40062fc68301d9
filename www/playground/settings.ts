// The user's settings, kept between visits.

import { computed, effect, signal } from "@preact/signals";
import type { Options, Ranker } from "../engine/types.js";

const KEY = "nextcall-settings";

const DEFAULTS = {
  ranker: "best" as Ranker,
  neighbours: 10,
  calls: 20,
  /** 0 stands for no limit. */
  release: 0,
  insecure: false,
  theme: "system",
  encoding: "UTF-8",
};
export type Settings = typeof DEFAULTS;

export const settings = signal<Settings>({ ...DEFAULTS, ...stored() });

export const options = computed((): Options => {
  const { ranker, neighbours, calls, release, insecure } = settings.value;
  return { ranker, neighbours, calls, release: release || undefined, insecure };
});

export function change(some: Partial<Settings>): void {
  settings.value = { ...settings.value, ...some };
  try {
    localStorage.setItem(KEY, JSON.stringify(settings.value));
  } catch {
    // Where storage is blocked, settings last for the visit.
  }
}

effect(() => {
  document.documentElement.dataset.theme = settings.value.theme;
});

function stored(): Partial<Settings> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Settings>;
  } catch {
    return {};
  }
}
