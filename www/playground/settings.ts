// The user's settings, kept between visits.

import { computed, effect, signal } from "@preact/signals";
import type { Ranker, Strategy } from "../engine/types.js";
import type { Setup } from "../workbench/session.js";
import { STORAGE_NAME } from "./storage.js";

const KEY = `${STORAGE_NAME}-settings`;

const DEFAULTS = {
  ranker: "best" as Ranker,
  strategy: "best" as Strategy,
  greyText: true,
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

/** What a teacher has fixed. Only a classroom file has any. */
export const rules = signal<{ release: number | undefined; hintsOnly: boolean }>();

export const setup = computed((): Pick<Setup, "options" | "greyText"> => {
  const { ranker, strategy, neighbours, calls, release, insecure, greyText } = settings.value;
  const options = { ranker, strategy, neighbours, calls, release: release || undefined, insecure };
  return rules.value
    ? { options: { release: rules.value.release }, greyText: greyText && !rules.value.hintsOnly }
    : { options, greyText };
});

export function forgetSettings(): void {
  change(DEFAULTS);
}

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
