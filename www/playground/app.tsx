// The playground's page: a header, the files' tabs, and the workbench.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../workbench/icons.js";
import { Workbench } from "../workbench/workbench.js";
import type { Desk } from "./desk.js";
import { DropZone } from "./drop-zone.js";
import { FileTabs } from "./file-tabs.js";
import logo from "./logo.svg";
import { attempt } from "./opening.js";
import { ProjectMenu } from "./project-menu.js";
import { RankerChoice, SettingsDialog } from "./settings-dialog.js";
import { ShareDialog } from "./share-dialog.js";

const wideScreen = matchMedia("(min-width: 860px)");
const wide = signal(wideScreen.matches);
wideScreen.addEventListener("change", ({ matches }) => (wide.value = matches));

export function App({ desk }: { desk: Desk }): JSX.Element {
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
      <Header desk={desk} />
      <main>
        {message && (
          <div class="problem" role="alert">
            <span>{message}</span>
            <button class="icon" aria-label="Dismiss" onClick={() => (desk.message.value = undefined)}>
              <Icon name="close" />
            </button>
          </div>
        )}
        <Workbench session={desk.session} panels={["calls", "examples", "why"]} beside={wide.value} footer={footer}>
          <FileTabs desk={desk} />
        </Workbench>
        <DropZone desk={desk} />
      </main>
    </>
  );
}

function Header({ desk }: { desk: Desk }): JSX.Element {
  const [dialog, setDialog] = useState<"share" | "settings">();
  const close = (): void => {
    setDialog(undefined);
  };
  const save = async (): Promise<void> => {
    (await import("./save-files.js")).saveProject(desk.contents());
  };
  const action = (icon: "save" | "link" | "sliders", label: string, onClick: () => void): JSX.Element => (
    <button class="button action" onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
  return (
    <header>
      <h1>
        <img src={logo} alt="" width="24" height="24" />
        <span>nextcall</span>
      </h1>
      <ProjectMenu desk={desk} />
      <p class="tagline">The next Java call, from real code. Yours stays in this page.</p>
      <span class="spacer" />
      {wide.value && <RankerChoice />}
      {action("save", "Save", () => void attempt(desk, save))}
      {action("link", "Share", () => {
        setDialog("share");
      })}
      {action("sliders", "Settings", () => {
        setDialog("settings");
      })}
      {dialog === "share" && <ShareDialog desk={desk} onClose={close} />}
      {dialog === "settings" && <SettingsDialog onClose={close} />}
    </header>
  );
}
