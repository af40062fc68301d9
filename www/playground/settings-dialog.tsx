// The settings, and the step that keeps the site for offline use.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Ranker } from "../engine/types.js";
import { Dialog } from "../workbench/dialog.js";
import { messageOf } from "../workbench/session.js";
import { useLater } from "../workbench/use-later.js";
import { change, type Settings, settings } from "./settings.js";

const RANKERS: Record<Ranker, string> = {
  best: "Best",
  focus: "FOCUS",
  "focus-members": "FOCUS on members",
  popularity: "Popularity",
};
const RELEASES = Array.from({ length: 18 }, (_, older): Choice => [25 - older, `Java ${25 - older}`]);
const ENCODINGS = ["UTF-8", "windows-1252", "windows-1250", "windows-1251", "Shift_JIS", "GBK", "Big5", "EUC-KR"];
const THEMES = { system: "System", light: "Light", dark: "Dark" };

export function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Settings" onClose={onClose}>
      <div class="settings">
        <RankerChoice />
        <Count name="neighbours" label="Similar projects (k)" />
        <Count name="calls" label="Calls to list (N)" />
        <Select name="release" label="Java release" choices={[[0, "Any"], ...RELEASES]} />
        <label>
          Show insecure examples
          <input
            type="checkbox"
            checked={settings.value.insecure}
            onChange={({ currentTarget }) => {
              change({ insecure: currentTarget.checked });
            }}
          />
        </label>
        <hr />
        <Select name="theme" label="Theme" choices={Object.entries(THEMES)} />
        <Select name="encoding" label="Read files as" choices={ENCODINGS.map((name) => [name, name])} />
        <hr />
        <Offline />
      </div>
    </Dialog>
  );
}

export function RankerChoice(): JSX.Element {
  return <Select name="ranker" label="Ranker" choices={Object.entries(RANKERS)} />;
}

type Choice = [value: string | number, label: string];

function Select({ name, label, choices }: { name: keyof Settings; label: string; choices: Choice[] }): JSX.Element {
  return (
    <label>
      {label}
      <select
        aria-label={label}
        value={String(settings.value[name])}
        onChange={({ currentTarget }) => {
          change({ [name]: choices[currentTarget.selectedIndex]?.[0] });
        }}
      >
        {choices.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </label>
  );
}

function Count({ name, label }: { name: "neighbours" | "calls"; label: string }): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="number"
        required
        min="1"
        max="100"
        defaultValue={settings.peek()[name]}
        onInput={({ currentTarget }) => {
          if (currentTarget.reportValidity()) change({ [name]: currentTarget.valueAsNumber });
        }}
      />
    </label>
  );
}

function Offline(): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [news, setNews] = useState<string>();
  const { value: kept } = useLater(async () => (await import("./offline.js")).keptCopy(), [busy]);
  const run = (action: "keep" | "forget") => async () => {
    setBusy(true);
    try {
      await (
        await import("./offline.js")
      )[action]((share) => {
        setNews(`Downloading… ${Math.floor(share * 100)}%`);
      });
      setNews(action === "keep" ? undefined : "The offline copy is removed.");
    } catch (error) {
      setNews(messageOf(error));
    }
    setBusy(false);
  };
  const states = {
    none: "Download the whole index, to work with no network.",
    old: "The site has changed since you kept it.",
    current: "Kept. This page now works with no network.",
  };
  const action = kept === "current" ? "forget" : "keep";
  return (
    <div class="row">
      <p class="caption" role="status" aria-busy={busy}>
        {news ?? states[kept ?? "none"]}
      </p>
      <button class="button" disabled={busy} onClick={() => void run(action)()}>
        {action === "keep" ? "Keep offline" : "Remove the copy"}
      </button>
    </div>
  );
}
