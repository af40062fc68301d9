// The ways that a project reaches the desk: at the start, by a link, from the saved ones, from files.

import { messageOf } from "../workbench/session.js";
import type { Desk } from "./desk.js";
import type { Contents } from "./project.js";
import { settings } from "./settings.js";
import { load, type Saved, savedProjects } from "./storage.js";

export const LINK_PREFIX = "#code=";

/** A link comes first, then what this tab had before a reload, then the latest work that `fits`, then `sample`. */
export async function openAtStart(
  desk: Desk,
  sample: Contents,
  fits: (saved: Saved) => boolean = () => true,
): Promise<void> {
  // The tab's history entry remembers its project, as a second tab may have another.
  const remembered = (history.state as { id?: string } | null)?.id;
  const problem = await (async () => {
    if (await openLink(desk)) return;
    if (!remembered || !(await openSaved(desk, remembered)))
      await openSaved(desk, (await savedProjects()).find(fits)?.id);
  })().catch(messageOf);
  if (desk.paths.value.length === 0) desk.open(sample);
  if (problem) desk.message.value = problem;

  desk.id.subscribe((id) => {
    // Once a shared link has been edited, a reload must bring back the edits and not the link.
    if (id) dropFragment({ id });
  });
}

export function dropFragment(state: unknown): void {
  history.replaceState(state, "", location.href.split("#")[0]);
}

export async function openLink(desk: Desk): Promise<boolean> {
  if (!location.hash.startsWith(LINK_PREFIX)) return false;
  const { fromFragment } = await import("./link.js");
  desk.open(await fromFragment(location.hash.slice(LINK_PREFIX.length)));
  return true;
}

export async function openSaved(desk: Desk, id: string | undefined): Promise<boolean> {
  const contents = id && (await load(id));
  if (contents) desk.open(contents, id);
  return Boolean(contents);
}

/** Opens what was chosen or dropped as a new project. */
export async function openFiles(desk: Desk, chosen: (File | FileSystemEntry)[]): Promise<void> {
  if (chosen.length === 0) return;
  const { readProject } = await import("./read-files.js");
  const { contents, warning } = await readProject(chosen, settings.value.encoding);
  desk.open(contents);
  desk.save([]);
  desk.message.value = warning;
}

/** Runs what the user asked for, and shows the cause if it fails. */
export async function attempt(desk: Desk, action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    desk.message.value = messageOf(error);
  }
}
