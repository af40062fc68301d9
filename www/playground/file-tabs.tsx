// The project's files as tabs, and the buttons that add, rename and delete one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../workbench/dialog.js";
import { Icon } from "../workbench/icons.js";
import { Tabs } from "../workbench/tabs.js";
import type { Desk } from "./desk.js";
import { baseName, cleanPath } from "./project.js";

/** With more files than this, a list by folder takes the tabs’ place. */
const MAX_TABS = 12;

export function FileTabs({ desk }: { desk: Desk }): JSX.Element {
  const [dialog, setDialog] = useState<"New file" | "Rename file">();
  const [paths, path] = [desk.paths.value, desk.path.value];
  const show = (chosen: string): void => {
    desk.show(chosen);
  };
  const button = (icon: "plus" | "pencil" | "trash", label: string, onClick: () => void): JSX.Element => (
    <button class="icon" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  const name = (chosen: string): void => {
    if (dialog === "Rename file") desk.renameFile(path, chosen);
    else desk.addFile({ path: chosen, text: `public class ${baseName(chosen).replace(/\.java$/, "")} {\n    \n}\n` });
  };

  return (
    <div class="bar files">
      {paths.length <= MAX_TABS ? (
        <Tabs label="Files" names={paths} shown={path} title={baseName} onShow={show} />
      ) : (
        <FileList paths={paths} path={path} onShow={show} />
      )}
      {button("plus", "New file", () => {
        setDialog("New file");
      })}
      <span class="spacer" />
      {button("pencil", "Rename file", () => {
        setDialog("Rename file");
      })}
      {paths.length > 1 &&
        button("trash", "Delete file", () => {
          if (confirm(`Delete ${path} from this project?`)) desk.removeFile(path);
        })}
      {dialog && (
        <Dialog
          title={dialog}
          onClose={() => {
            setDialog(undefined);
            desk.session.view.focus();
          }}
        >
          <NameForm initial={dialog === "Rename file" ? path : ""} taken={paths} onName={name} />
        </Dialog>
      )}
    </div>
  );
}

function FileList({
  paths,
  path,
  onShow,
}: {
  paths: string[];
  path: string;
  onShow: (path: string) => void;
}): JSX.Element {
  const folderOf = (file: string): string => file.slice(0, -baseName(file).length);
  return (
    <select
      aria-label="Files"
      value={path}
      onChange={({ currentTarget }) => {
        onShow(currentTarget.value);
      }}
    >
      {[...Map.groupBy(paths, folderOf)].map(([folder, files]) => (
        <optgroup label={folder || "/"}>
          {files.map((file) => (
            <option value={file}>{baseName(file)}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

interface NameFormProps {
  initial: string;
  taken: string[];
  onName: (path: string) => void;
}

function NameForm({ initial, taken, onName }: NameFormProps): JSX.Element {
  const [typed, setTyped] = useState(initial);
  const path = `${cleanPath(typed.trim().replace(/\.java$/i, ""))}.java`;
  const problem =
    path === ".java" ? "Give it a name." : path !== initial && taken.includes(path) ? `${path} exists.` : "";
  return (
    <form
      method="dialog"
      class="row"
      onSubmit={() => {
        onName(path);
      }}
    >
      <input
        aria-label="File name"
        placeholder="Customer.java"
        spellcheck={false}
        value={typed}
        ref={(input) => input?.setCustomValidity(problem)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
        }}
      />
      <button class="button primary">{initial ? "Rename" : "Create"}</button>
    </form>
  );
}
