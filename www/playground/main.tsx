// Starts the playground.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Session } from "../workbench/session.js";
import { sharedEngine } from "../workbench/shared.js";
import { Action, start } from "./app.js";
import type * as Classroom from "./classroom-dialog.js";
import { Desk } from "./desk.js";
import { withFirstFiles } from "./first-files.js";
import { OfflineSwitch } from "./offline-switch.js";
import { attempt, openAtStart, openLink } from "./opening.js";
import { firstSample, samples } from "./samples.js";
import { ShareDialog } from "./share-dialog.js";

const firstList = Promise.withResolvers<undefined>();
const desk = new Desk(new Session(sharedEngine(undefined, (platform) => withFirstFiles(platform, firstList.promise))));
desk.session.answer.subscribe((answer) => {
  if (answer) firstList.resolve(undefined);
});
await openAtStart(desk, firstSample);
addEventListener("hashchange", () => void attempt(desk, () => openLink(desk)));

start(desk, {
  tagline: "The next Java call, from real code. Yours stays in this page.",
  samples,
  panels: ["calls", "examples", "tokens", "why"],
  actions: <Actions />,
  settings: <OfflineSwitch />,
});

function Actions(): JSX.Element {
  const [shares, setShares] = useState(false);
  const [classroom, setClassroom] = useState<typeof Classroom>();
  const close = (): void => {
    setShares(false);
    setClassroom(undefined);
  };
  return (
    <>
      <Action
        icon="link"
        label="Share"
        onClick={() => {
          setShares(true);
        }}
      />
      <Action
        icon="board"
        label="Classroom"
        onClick={() => void attempt(desk, () => import("./classroom-dialog.js").then(setClassroom))}
      />
      {shares && <ShareDialog desk={desk} onClose={close} />}
      {classroom && <classroom.ClassroomDialog desk={desk} onClose={close} />}
    </>
  );
}
