// The panel of real methods: those like the one being written, or those that use an API.

import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { requestAt, sourceOf } from "../editor/source.js";
import type { Example } from "../engine/types.js";
import { Waiting } from "./calls.js";
import { Code } from "./code.js";
import { Dialog } from "./dialog.js";
import type { Session } from "./session.js";
import { useLater } from "./use-later.js";

interface Props {
  session: Session;
  /** The API that is looked up. While it is empty, the examples follow the cursor. */
  api: string;
  onLookUp: (api: string) => void;
}

export function Examples({ session, api, onLookUp }: Props): JSX.Element {
  const answer = session.answer.value;
  const names = useId();
  const [showsNotices, showNotices] = useState(false);
  const wanted = api.trim();
  const atCursor = useRef<Example[]>([]);
  const { value: examples, problem } = useLater(
    answer &&
      (async (signal) => {
        const { project, options } = sourceOf(answer.state);
        const { shared, lastSuggested } = session;
        if (wanted) return shared.engine.examplesOf(wanted, options);
        // Just after a call is accepted no other can follow, and that is when its examples are read.
        if (answer.list.place === "nowhere" && lastSuggested) {
          return atCursor.current.length > 0 ? atCursor.current : shared.engine.examplesOf(lastSuggested, options);
        }
        return (atCursor.current = await project.examples(requestAt(session.view.state), signal));
      }),
    [answer, wanted],
  );

  return (
    <div class="examples">
      <div class="look-up">
        <input
          type="search"
          aria-label="Look up an API"
          placeholder="Look up an API, such as Map.merge"
          list={names}
          spellcheck={false}
          autocapitalize="off"
          value={api}
          onInput={({ currentTarget }) => {
            onLookUp(currentTarget.value);
          }}
        />
        <datalist id={names}>
          {answer?.list.calls.map((call) => (
            <option value={call.api} />
          ))}
        </datalist>
        <span class="legend" aria-hidden="true">
          <mark class="made">yours</mark> <mark class="next">next</mark>
        </span>
      </div>
      {problem && <p class="empty failed">{problem}</p>}
      {!examples && !problem && !session.problem.value && <Waiting />}
      {examples?.length === 0 && (
        <p class="empty">{wanted ? `The index has no example of ${wanted}.` : "No example fits this place."}</p>
      )}
      {examples?.map((example) => (
        <Card key={`${example.project}/${example.path}:${example.line}`} example={example} />
      ))}
      <p class="small-print">
        Each example is under its own project’s licence.{" "}
        <button
          class="link"
          onClick={() => {
            showNotices(true);
          }}
        >
          Notices
        </button>
      </p>
      {showsNotices && (
        <Dialog
          title="Notices"
          onClose={() => {
            showNotices(false);
          }}
        >
          <Notices session={session} />
        </Dialog>
      )}
    </div>
  );
}

function Card({ example: { code, highlights, project, path, line, license } }: { example: Example }): JSX.Element {
  const folderEnd = path.lastIndexOf("/") + 1;
  return (
    <figure class="example">
      <figcaption>
        <span class="project">
          {project === "nextcall-teaching" ? "Written for nextcall, as a teaching example" : project}
        </span>
        {license !== "unknown" && <span class="badge license">{license}</span>}
        <span class="path" title={`${path}:${line}`}>
          <span>{path.slice(0, folderEnd)}</span>
          {path.slice(folderEnd)}:{line}
        </span>
      </figcaption>
      <pre tabIndex={0}>
        <Code text={code} highlights={highlights} />
      </pre>
    </figure>
  );
}

function Notices({ session }: { session: Session }): JSX.Element {
  const { value, problem } = useLater(() => session.shared.engine.notices(), []);
  return (
    <pre class="notices" tabIndex={0}>
      {value ?? problem ?? "Loading…"}
    </pre>
  );
}
