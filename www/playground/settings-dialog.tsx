// The settings.

import type { ComponentChildren, JSX } from "preact";
import type { Ranker, Strategy } from "../engine/types.js";
import { Dialog } from "../workbench/dialog.js";
import { change, rules, type Settings, settings } from "./settings.js";

const STRATEGIES: Record<Strategy, string> = { best: "Best", "clone-advisor": "Clone-Advisor" };
const RANKERS: Record<Ranker, string> = {
  best: "Best",
  focus: "FOCUS",
  "focus-members": "FOCUS on members",
  popularity: "Popularity",
};
export const RELEASES: Choice[] = [
  [0, "Any"],
  ...Array.from({ length: 18 }, (_, older): Choice => [25 - older, `Java ${25 - older}`]),
];
const ENCODINGS = ["UTF-8", "windows-1252", "windows-1250", "windows-1251", "Shift_JIS", "GBK", "Big5", "EUC-KR"];
const THEMES = { system: "System", light: "Light", dark: "Dark" };

export function SettingsDialog({
  onClose,
  children,
}: {
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <Dialog title="Settings" onClose={onClose}>
      <div class="settings">
        {!rules.value && (
          <>
            <RankerChoice />
            <Count name="neighbours" label="Similar projects (k)" />
            <Count name="calls" label="Calls to list (N)" />
            <Select name="release" label="Java release" choices={RELEASES} />
            <Select name="strategy" label="Find examples by" choices={Object.entries(STRATEGIES)} />
            <Switch name="insecure" label="Show insecure examples" />
          </>
        )}
        {!rules.value?.hintsOnly && <Switch name="greyText" label="Show grey text" />}
        <Select name="theme" label="Theme" choices={Object.entries(THEMES)} />
        <Select name="encoding" label="Read files as" choices={ENCODINGS.map((name) => [name, name])} />
        {children && <hr />}
        {children}
      </div>
    </Dialog>
  );
}

function Switch({ name, label }: { name: "insecure" | "greyText"; label: string }): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="checkbox"
        checked={settings.value[name]}
        onChange={({ currentTarget }) => {
          change({ [name]: currentTarget.checked });
        }}
      />
    </label>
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
