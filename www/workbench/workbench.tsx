// The editor with its panels: the element that the playground and an embedded block both show.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Calls } from "./calls.js";
import { Examples } from "./examples.js";
import type { Session } from "./session.js";
import { Splitter } from "./splitter.js";
import { Status } from "./status.js";
import { Tabs } from "./tabs.js";
import { Tokens } from "./tokens.js";
import { Why } from "./why.js";

export const PANELS = { calls: "Next calls", examples: "Examples", tokens: "Tokens", why: "Why" };
export type Panel = keyof typeof PANELS;

interface Props {
  session: Session;
  panels: Panel[];
  /** Puts the panels beside the editor, where there is room for the calls to stay in view. */
  beside?: boolean;
  /** Goes above the editor. */
  children?: ComponentChildren;
  /** Goes at the end of the status line. */
  footer?: ComponentChildren;
}

export function Workbench({ session, panels, beside = false, children, footer }: Props): JSX.Element {
  const id = useId();
  const [chosen, choose] = useState<Panel>();
  const [api, setApi] = useState("");
  const [percent, setPercent] = useState(56);
  const pinsCalls = beside && panels.length > 1;
  const tabs = panels.filter((panel) => !(pinsCalls && panel === "calls"));
  const shown = tabs.find((panel) => panel === chosen) ?? tabs[0];
  const lookUp = (name: string): void => {
    setApi(name);
    choose("examples");
  };
  const calls = <Calls session={session} onLookUp={panels.includes("examples") ? lookUp : undefined} />;

  return (
    <div class={beside ? "workbench beside" : "workbench"} style={{ "--editor-width": `${percent}%` }}>
      <div class="writing">
        {children}
        <Editor session={session} />
        <Status session={session}>{footer}</Status>
      </div>
      {shown && (
        <div class="panels">
          {pinsCalls && (
            <section class="pinned" aria-labelledby={`${id}-pinned`}>
              <h2 class="bar" id={`${id}-pinned`}>
                {PANELS.calls}
              </h2>
              <div class="panel">{calls}</div>
            </section>
          )}
          <div class="bar">
            <Tabs label="Panels" names={tabs} shown={shown} title={(panel) => PANELS[panel]} onShow={choose} />
          </div>
          <div class="panel" role="tabpanel" aria-label={PANELS[shown]} tabIndex={0} key={shown}>
            {shown === "calls" && calls}
            {shown === "examples" && <Examples session={session} api={api} onLookUp={setApi} />}
            {shown === "tokens" && <Tokens session={session} />}
            {shown === "why" && <Why session={session} />}
          </div>
        </div>
      )}
      {beside && <Splitter percent={percent} onMove={setPercent} />}
    </div>
  );
}

function Editor({ session: { element } }: { session: Session }): JSX.Element {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => place.current?.replaceChildren(element), [element]);
  return <div class="editor-place" ref={place} />;
}
