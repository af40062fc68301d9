// The panel of ranked calls.

import type { JSX } from "preact";
import { javadocAddress, shortName } from "../editor/describe.js";
import type { Call } from "../engine/types.js";
import { Code } from "./code.js";
import { Icon } from "./icons.js";
import type { Session } from "./session.js";
import { moveFocus } from "./tabs.js";

interface Props {
  session: Session;
  onLookUp: ((api: string) => void) | undefined;
}

export function Calls({ session, onLookUp }: Props): JSX.Element {
  const list = session.answer.value?.list;
  if (!list)
    return session.problem.value ? <p class="empty">No answer. The cause is under the editor.</p> : <Waiting />;
  const nothing =
    list.place === "nowhere"
      ? "No call can stand here. Put the cursor on a blank line in a method, or type a dot after a variable."
      : "No known call fits here.";
  return (
    <>
      {(list.notice ?? !list.calls.length) && <p class="empty">{list.notice ?? nothing}</p>}
      <ol class="calls" aria-label="Ranked calls" onKeyDown={(event) => moveFocus(event, ".insert")}>
        {list.calls.map((call, rank) => (
          <Row key={rank} call={call} rank={rank + 1} session={session} onLookUp={onLookUp} />
        ))}
      </ol>
    </>
  );
}

function Row({ call, rank, session, onLookUp }: Props & { call: Call; rank: number }): JSX.Element {
  const javadoc = javadocAddress(call);
  const name = shortName(call.api);
  return (
    <li class={call.deprecated ? "deprecated" : ""} data-api={call.api}>
      <button
        class="insert"
        title={[call.api, call.signature, ...call.overloads].join("\n")}
        onClick={() => void session.insert(call.api)}
      >
        <span class="rank">{rank}</span>
        <span class="text">
          <Code text={call.insert.replace(/\$\{\d+:([^}]*)\}/g, "$1")} />
          {call.deprecated && <span class="badge warning">deprecated</span>}
          {call.origin === "project" && <span class="badge">your code</span>}
        </span>
        <span class="reason">{call.reason ?? call.signature}</span>
      </button>
      {onLookUp && call.origin === "index" && (
        <button
          class="icon"
          title={`Examples of ${name}`}
          aria-label={`Examples of ${name}`}
          onClick={() => {
            onLookUp(call.api);
          }}
        >
          <Icon name="code" />
        </button>
      )}
      {javadoc && (
        <a
          class="icon"
          href={javadoc}
          target="_blank"
          rel="noreferrer"
          title={`Javadoc of ${name}`}
          aria-label={`Javadoc of ${name}`}
        >
          <Icon name="book" />
        </a>
      )}
    </li>
  );
}

export function Waiting(): JSX.Element {
  return (
    <div class="waiting" aria-hidden="true">
      <i />
      <i />
      <i />
    </div>
  );
}
