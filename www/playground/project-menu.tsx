// The menu of samples, saved projects and files to open.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon } from "../workbench/icons.js";
import { moveFocus } from "../workbench/tabs.js";
import type { Desk } from "./desk.js";
import { attempt, dropFragment, openFiles, openSaved } from "./opening.js";
import { type Contents, emptyProject, type Sample } from "./project.js";
import { deleteProject, type Saved, savedProjects } from "./storage.js";

const when = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export function ProjectMenu({ desk, samples }: { desk: Desk; samples: Sample[] }): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const [saved, setSaved] = useState<Saved[]>([]);
  const list = (): Promise<void> => savedProjects().then(setSaved, () => undefined);

  const item = (name: string, note: string, action: () => unknown): JSX.Element => (
    <button
      class="item"
      onClick={() => {
        menu.current?.hidePopover();
        desk.session.view.focus();
        void attempt(desk, () => Promise.resolve(action()));
      }}
    >
      <span>{name}</span> <span class="caption">{note}</span>
    </button>
  );
  const openDraft = (contents: Contents) => () => {
    dropFragment(null);
    desk.open(contents);
  };
  const openChosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const chosen = [...(input.files ?? [])];
    input.value = "";
    void attempt(desk, () => openFiles(desk, chosen));
  };
  const remove = async ({ id, name }: Saved): Promise<void> => {
    if (!confirm(`Delete “${name}” from this browser?`)) return;
    if (desk.id.value === id) desk.id.value = undefined;
    await deleteProject(id);
    await list();
  };

  return (
    <>
      <button class="button project" popovertarget="projects" title="Samples, your projects and files">
        <Icon name="folder" />
        <span class="unseen">Open a sample or a project. Now open: </span>
        <span class="name">{desk.name}</span>
        <Icon name="chevron" />
      </button>
      <div
        id="projects"
        class="menu"
        popover="auto"
        ref={menu}
        onToggle={() => void list()}
        onKeyDown={(event) => moveFocus(event, ".item")}
      >
        <section>
          <h2>Samples</h2>
          {samples.map((sample) => item(sample.name, sample.topic, openDraft(sample)))}
        </section>
        <section>
          <h2>Your code</h2>
          {item("New project", "", openDraft(emptyProject))}
          {item("Open files or a zip…", "", () => files.current?.click())}
          {item("Open a folder…", "", () => folder.current?.click())}
          {saved.length > 0 && <h2>Saved in this browser</h2>}
          {saved.map((project) => (
            <div class="row" key={project.id}>
              {item(project.name, when.format(project.edited), () => openSaved(desk, project.id))}
              <button
                class="icon"
                aria-label={`Delete ${project.name}`}
                onClick={() => void attempt(desk, () => remove(project))}
              >
                <Icon name="trash" />
              </button>
            </div>
          ))}
        </section>
      </div>
      <input hidden type="file" multiple accept=".java,.zip,.jar" ref={files} onChange={openChosen} />
      <input hidden type="file" {...{ webkitdirectory: true }} ref={folder} onChange={openChosen} />
    </>
  );
}
