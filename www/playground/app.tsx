// The page of the playground and of a classroom file: a header, the files' tabs, and the workbench.

import { signal } from "@preact/signals";
import { type ComponentChildren, type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../workbench/icons.js";
import { type Panel, Workbench } from "../workbench/workbench.js";
import type { Desk } from "./desk.js";
import { DropZone } from "./drop-zone.js";
import { FileTabs } from "./file-tabs.js";
import logo from "./logo.svg";
import { attempt } from "./opening.js";
import { ProjectMenu } from "./project-menu.js";
import type { Sample } from "./project.js";
import { RankerChoice, SettingsDialog } from "./settings-dialog.js";
import { rules } from "./settings.js";

/** What the two pages do not share. */
export interface Edition {
  tagline: string;
  samples: Sample[];
  panels: Panel[];
  /** Buttons for the header. */
  actions: ComponentChildren;
  /** Goes at the end of the settings. */
  settings?: ComponentChildren;
}

const wideScreen = matchMedia("(min-width: 860px)");
const wide = signal(wideScreen.matches);
wideScreen.addEventListener("change", ({ matches }) => (wide.value = matches));

export function start(desk: Desk, edition: Edition): void {
  document.body.replaceChildren();
  render(<App desk={desk} edition={edition} />, document.body);
  // On a phone the keyboard would cover the page before it has been seen.
  if (!matchMedia("(pointer: coarse)").matches) desk.session.view.focus();
}

export function Action({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }): JSX.Element {
  return (
    <button class="button action" onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

function App({ desk, edition }: { desk: Desk; edition: Edition }): JSX.Element {
  const message = desk.message.value;
  const footer = (
    <>
      <span class="hint">
        <kbd>Ctrl</kbd> <kbd>Space</kbd> suggests
      </span>
      <span class="hint">
        <kbd>Esc</kbd> <kbd>Tab</kbd> leaves
      </span>
      <span>Does not run Java</span>
    </>
  );
  return (
    <>
      <Header desk={desk} edition={edition} />
      <main>
        {message && (
          <div class="problem" role="alert">
            <span>{message}</span>
            <button class="icon" aria-label="Dismiss" onClick={() => (desk.message.value = undefined)}>
              <Icon name="close" />
            </button>
          </div>
        )}
        <Workbench session={desk.session} panels={edition.panels} beside={wide.value} footer={footer}>
          <FileTabs desk={desk} />
        </Workbench>
        <DropZone desk={desk} />
      </main>
    </>
  );
}

function Header({ desk, edition }: { desk: Desk; edition: Edition }): JSX.Element {
  const [showsSettings, showSettings] = useState(false);
  const save = async (): Promise<void> => {
    (await import("./save-files.js")).saveProject(desk.contents());
  };
  return (
    <header>
      <h1>
        <img src={logo} alt="" width="24" height="24" />
        <span>nextcall</span>
      </h1>
      <ProjectMenu desk={desk} samples={edition.samples} />
      <p class="tagline">{edition.tagline}</p>
      <span class="spacer" />
      {wide.value && !rules.value && <RankerChoice />}
      <Action icon="save" label="Save" onClick={() => void attempt(desk, save)} />
      {edition.actions}
      <Action
        icon="sliders"
        label="Settings"
        onClick={() => {
          showSettings(true);
        }}
      />
      {showsSettings && (
        <SettingsDialog
          onClose={() => {
            showSettings(false);
          }}
        >
          {edition.settings}
        </SettingsDialog>
      )}
    </header>
  );
}
