// Starts the students' page of a classroom file.

import { signal } from "@preact/signals";
import { splitAtCursor } from "../editor/marker.js";
import { Engine } from "../engine/engine.js";
import { Action, start } from "../playground/app.js";
import { Desk } from "../playground/desk.js";
import { attempt, openAtStart } from "../playground/opening.js";
import { emptyProject, type Sample } from "../playground/project.js";
import { forgetSettings, rules } from "../playground/settings.js";
import { deleteEverything } from "../playground/storage.js";
import { messageOf, Session } from "../workbench/session.js";
import * as carried from "./carried.js";

await begin().catch((error: unknown) => {
  document.querySelector(".booting p")?.replaceChildren(messageOf(error));
});

async function begin(): Promise<void> {
  document.title = await carried.text("title");
  const hintsOnly = !carried.has("weights");
  rules.value = { hintsOnly, release: carried.has("release") ? Number(await carried.text("release")) : undefined };
  const starter = await starterProject(document.title);
  const desk = new Desk(new Session({ engine: new Engine(carried.platform), progress: signal() }));
  await openAtStart(desk, starter, ({ name }) => name === starter.name);

  const clear = async (): Promise<void> => {
    if (!confirm("Delete all work that classroom files have kept in this browser? Save what you need first.")) return;
    await deleteEverything();
    forgetSettings();
    desk.open(starter);
  };
  start(desk, {
    tagline: "Works with no network. Your code stays on this computer.",
    samples: [starter],
    panels: hintsOnly ? ["calls"] : ["calls", "examples", "tokens"],
    actions: <Action icon="trash" label="Clear this computer" onClick={() => void attempt(desk, clear)} />,
  });
}

/** The cursor starts at a `$0`, if a file has one. */
async function starterProject(name: string): Promise<Sample> {
  const files = (await carried.starters()).map(({ path, text }) => ({ path, ...splitAtCursor(text) }));
  const first = files.find(({ text, cursor }) => cursor < text.length) ?? files[0];
  const contents = first && { ...first, files: files.map(({ path, text }) => ({ path, text })) };
  const { path, cursor } = contents ?? emptyProject;
  return { name, topic: "Starter files", path, cursor, files: (contents ?? emptyProject).files };
}
