// Turns a `<nextcall-editor>` into a workbench.

import { render } from "preact";
import { splitAtCursor } from "../editor/marker.js";
import { Session } from "../workbench/session.js";
import { sharedEngine } from "../workbench/shared.js";
import { Workbench } from "../workbench/workbench.js";
import { readAttributes } from "./attributes.js";
import css from "./embed.css?inline";

export interface Mounted {
  text(): string;
  /** Follows the `theme` attribute. */
  restyle(): void;
  /** Frees the worker's copy of the text. The editor still works if it returns to the page. */
  release(): void;
}

const styles = new CSSStyleSheet();
styles.replaceSync(css);

export function mount(element: HTMLElement, root: ShadowRoot, code: string): Mounted {
  const { index, preamble, panels, options } = readAttributes(element);
  const session = new Session(sharedEngine(index));
  const { view } = session;
  const project = session.shared.engine.project();
  const { text, cursor } = splitAtCursor(code.replace(/^\s*\n/, ""));
  const original = session.createState(
    text,
    cursor,
    { project, preamble, options, greyText: panels.includes("tokens") },
    [],
  );
  const reset = (): void => {
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, selection: original.selection });
    view.focus();
  };

  const frame = Object.assign(document.createElement("div"), { className: "nextcall" });
  const restyle = (): void => {
    frame.dataset.theme = element.getAttribute("theme") ?? schemeAround(element);
  };
  restyle();
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];
  root.replaceChildren(frame);
  const footer = (
    <>
      <span>Suggests code; does not run it</span>
      <button class="link" onClick={reset}>
        Reset
      </button>
    </>
  );
  render(<Workbench session={session} panels={panels} footer={footer} />, frame);
  session.show(original);
  view.focus();

  // Many sites have single-key shortcuts, and take a shadow host for something that cannot be typed in.
  for (const type of ["keydown", "keypress", "keyup"]) {
    frame.addEventListener(type, (event) => {
      event.stopPropagation();
    });
  }
  return {
    text: () => view.state.doc.toString(),
    restyle,
    release: () => {
      project.close();
    },
  };
}

/** A page with light text is dark, whatever the system prefers. */
function schemeAround(element: HTMLElement): "light" | "dark" {
  // The canvas turns any colour syntax into channels.
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  if (!canvas) return "light";
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  return (canvas.getImageData(0, 0, 1, 1).data[1] ?? 0) > 140 ? "dark" : "light";
}
