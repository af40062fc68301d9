// The panel that shows what the engine understood, and FOCUS's neighbours and rating matrix.

import type { JSX } from "preact";
import { shortName, withoutPackages } from "../editor/describe.js";
import { requestAt, sourceOf } from "../editor/source.js";
import type { Explanation } from "../engine/types.js";
import { Waiting } from "./calls.js";
import type { Session } from "./session.js";
import { useLater } from "./use-later.js";

const MATRIX_DECLARATIONS = 10;
const MATRIX_CANDIDATES = 10;

export function Why({ session }: { session: Session }): JSX.Element {
  const answer = session.answer.value;
  const { value, problem } = useLater(
    answer && ((signal) => sourceOf(answer.state).project.explain(requestAt(session.view.state), signal)),
    [answer],
  );
  if (!value) return problem ? <p class="empty failed">{problem}</p> : <Waiting />;
  const declarations = value.declarations.slice(0, MATRIX_DECLARATIONS);
  return (
    <div class="why">
      <h3>What the engine resolved</h3>
      <Resolved {...value} />
      {declarations.length === 0 ? (
        <p class="caption">FOCUS finds no neighbours here: it compares the calls that a method already makes.</p>
      ) : (
        <>
          <h3>Rating matrix</h3>
          <p class="caption">
            Which of the nearest declarations make which call. FOCUS fills in each “?” of yours from the columns beside
            it.
          </p>
          <Matrix calls={value.calls} declarations={declarations} />
          <h3>Nearest declarations</h3>
          <Similarities rows={declarations.map(({ name, project, similarity }) => [name, similarity, project])} />
        </>
      )}
      {value.projects.length > 0 && (
        <>
          <h3>Nearest projects</h3>
          <Similarities rows={value.projects} />
        </>
      )}
    </div>
  );
}

function Resolved({ method, receiver, expected, variables, calls }: Explanation): JSX.Element {
  const facts = {
    Method: method ? [method] : [],
    Receiver: receiver ? [receiver] : [],
    "Wanted type": expected ? [expected] : [],
    "In scope": variables.map(([name, type]) => `${withoutPackages(type)} ${name}`),
    "Calls so far": [...new Set(calls)].map(shortName),
  };
  const known = Object.entries(facts).filter(([, values]) => values.length > 0);
  if (known.length === 0) return <p class="caption">Nothing: the cursor is outside any method.</p>;
  return (
    <dl>
      {known.map(([name, values]) => (
        <>
          <dt>{name}</dt>
          <dd>
            {values.map((text) => (
              <code>{text}</code>
            ))}
          </dd>
        </>
      ))}
    </dl>
  );
}

/** The paper draws a declaration as a row. Here it is a column, which leaves room for the names of the calls. */
function Matrix({ calls, declarations }: Pick<Explanation, "calls" | "declarations">): JSX.Element {
  const support = (api: string): number =>
    declarations.reduce((sum, row) => sum + (row.calls.includes(api) ? row.similarity : 0), 0);
  const candidates = [...new Set(declarations.flatMap((row) => row.calls))]
    .filter((api) => !calls.includes(api))
    .sort((a, b) => support(b) - support(a))
    .slice(0, MATRIX_CANDIDATES);
  const cell = (kind: string, text: string): JSX.Element => (
    <td class={kind}>
      <span class={text === "?" ? "" : "unseen"}>{text}</span>
    </td>
  );
  return (
    <table class="matrix" aria-label="Rating matrix">
      <thead>
        <tr>
          <th scope="col">Call</th>
          <th scope="col">You</th>
          {declarations.map(({ name, project }, position) => (
            <th scope="col" title={`${name} in ${project}`}>
              {position + 1}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...new Set(calls), ...candidates].map((api) => {
          const kind = calls.includes(api) ? "made" : "next";
          return (
            <tr>
              <th scope="row" title={api}>
                {shortName(api)}
              </th>
              {kind === "made" ? cell(kind, "1") : cell("open", "?")}
              {declarations.map((row) => (row.calls.includes(api) ? cell(kind, "1") : cell("", "0")))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Similarities({ rows }: { rows: [name: string, similarity: number, note?: string][] }): JSX.Element {
  return (
    <ol class="similarities">
      {rows.map(([name, similarity, note], position) => (
        <li>
          <span class="rank">{position + 1}</span>
          <span class="name">
            {name} {note && <span class="caption">{note}</span>}
          </span>
          <progress value={similarity} aria-label={`Similarity of ${name}`} />
          <span class="figure">{similarity.toFixed(2)}</span>
        </li>
      ))}
    </ol>
  );
}
