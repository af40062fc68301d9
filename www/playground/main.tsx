// Starts the playground.

import { render } from "preact";
import { Session } from "../workbench/session.js";
import { sharedEngine } from "../workbench/shared.js";
import { App } from "./app.js";
import { Desk } from "./desk.js";
import { attempt, openAtStart, openLink } from "./opening.js";

const desk = new Desk(new Session(sharedEngine()));
await openAtStart(desk);
addEventListener("hashchange", () => void attempt(desk, () => openLink(desk)));

document.body.replaceChildren();
render(<App desk={desk} />, document.body);
// On a phone the keyboard would cover the page before it has been seen.
if (!matchMedia("(pointer: coarse)").matches) desk.session.view.focus();
