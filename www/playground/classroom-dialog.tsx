// Lets a teacher make a classroom file, and look at it as a student will.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Downloads } from "../engine/downloads.js";
import { Engine } from "../engine/engine.js";
import type { Course } from "../engine/types.js";
import { webPlatform } from "../engine/web.js";
import { Dialog } from "../workbench/dialog.js";
import { messageOf } from "../workbench/session.js";
import { site } from "../workbench/shared.js";
import { useLater } from "../workbench/use-later.js";
import type { Desk } from "./desk.js";
import { dropTarget } from "./drop-zone.js";
import type { Contents, SourceFile } from "./project.js";
import { readProject } from "./read-files.js";
import { RELEASES } from "./settings-dialog.js";
import { settings } from "./settings.js";

interface Made {
  course: Course;
  address: string;
  megabytes: number;
  withheld: string[];
}

export function ClassroomDialog({ desk, onClose }: { desk: Desk; onClose: () => void }): JSX.Element {
  const [course, setCourse] = useState<Course>({ title: "Java course", material: [], starters: [], hints_only: false });
  const [wanted, setWanted] = useState<Course>();
  const [news, setNews] = useState("");
  const change = (some: Partial<Course>): void => {
    setCourse((course) => ({ ...course, ...some }));
  };
  const isWanted = wanted === course;
  const { value, problem } = useLater(
    isWanted ? (signal) => make(course, setNews, signal) : undefined,
    [isWanted, course],
    0,
  );
  const made = isWanted && value?.course === course ? value : undefined;
  const open = desk.contents();

  return (
    <Dialog title="Make a classroom file" onClose={onClose}>
      <div class="settings classroom">
        <p class="caption">One HTML file that students open by double-click. It needs no server and no network.</p>
        <label>
          Title
          <input
            value={course.title}
            onInput={({ currentTarget }) => {
              change({ title: currentTarget.value });
            }}
          />
        </label>
        <Material
          onRead={({ files }) => {
            change({ material: plain(files) });
          }}
        />
        <label>
          <span>Students start with the open project, “{open.name}”</span>
          <input
            type="checkbox"
            onChange={({ currentTarget }) => {
              change({ starters: currentTarget.checked ? plain(open.files) : [] });
            }}
          />
        </label>
        <label>
          Java release
          <select
            aria-label="Java release"
            onChange={({ currentTarget }) => {
              change({ release: Number(currentTarget.value) || undefined });
            }}
          >
            {RELEASES.map(([release, name]) => (
              <option value={release}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Hints only: no example code in the file
          <input
            type="checkbox"
            onChange={({ currentTarget }) => {
              change({ hints_only: currentTarget.checked });
            }}
          />
        </label>
        <hr />
        <div class="row">
          <p class="caption" role="status">
            {made ? `Ready: ${made.megabytes.toFixed(1)} MB.` : isWanted ? (problem ?? news) : ""}
          </p>
          {made ? (
            <>
              <a class="button" href={made.address} target="_blank">
                View as a student
              </a>
              <a class="button primary" href={made.address} download={`${course.title}.html`}>
                Save the file
              </a>
            </>
          ) : (
            <button
              class="button primary"
              disabled={!course.title.trim() || (isWanted && !problem)}
              onClick={() => {
                const again = { ...course };
                setCourse(again);
                setWanted(again);
              }}
            >
              Make the file
            </button>
          )}
        </div>
        {made?.withheld.map((place) => (
          <p class="caption">Left out {place}: the method holds what looks like a key or a password.</p>
        ))}
      </div>
    </Dialog>
  );
}

function Material({ onRead }: { onRead: (contents: Contents) => void }): JSX.Element {
  const folder = useRef<HTMLInputElement>(null);
  const [summary, setSummary] = useState("Drop a folder or a zip here. Its code becomes suggestions and examples.");
  const read = async (chosen: (File | FileSystemEntry)[]): Promise<void> => {
    try {
      const { contents, warning } = await readProject(chosen, settings.value.encoding);
      onRead(contents);
      const count = contents.files.length;
      setSummary(`${contents.name}: ${count} Java ${count === 1 ? "file" : "files"}. ${warning ?? ""}`);
    } catch (error) {
      setSummary(messageOf(error));
    }
  };
  useEffect(() => {
    dropTarget.value = read;
    return () => (dropTarget.value = undefined);
  }, []);
  return (
    <div class="row material">
      <p>
        Course material
        <span class="caption" role="status">
          {summary}
        </span>
      </p>
      <button class="button" onClick={() => folder.current?.click()}>
        Choose a folder…
      </button>
      <input
        hidden
        type="file"
        {...{ webkitdirectory: true }}
        ref={folder}
        onChange={({ currentTarget }) => void read([...(currentTarget.files ?? [])])}
      />
    </div>
  );
}

function plain(files: SourceFile[]): Course["material"] {
  return files.map(({ path, text }) => ({ path, text }));
}

/** It takes the whole index, so it has a worker of its own, which goes afterwards. */
async function make(course: Course, tell: (news: string) => void, signal: AbortSignal): Promise<Made> {
  const engine = new Engine(
    webPlatform({
      index: new URL("index/", site),
      onProgress: (progress) => {
        tell(progress ? "Downloading the index…" : "Making the file…");
      },
    }),
  );
  signal.addEventListener("abort", () => {
    engine.close();
  });
  try {
    const template = await new Downloads().get(new URL("classroom-template.html", site), "engine", true);
    const { html, withheld } = await engine.classroom(new TextDecoder().decode(template), course);
    const file = new Blob([html], { type: "text/html" });
    const address = URL.createObjectURL(file);
    // A download that has only just begun still needs its address.
    signal.addEventListener("abort", () =>
      setTimeout(() => {
        URL.revokeObjectURL(address);
      }, 60_000),
    );
    return { course, address, megabytes: file.size / 1e6, withheld: withheld.map((place) => place.join(":")) };
  } finally {
    engine.close();
  }
}
