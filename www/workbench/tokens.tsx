// The panel of the token model: the next tokens, and the rest of the method on request.

import type { EditorState } from "@codemirror/state";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { requestAt, sourceOf } from "../editor/source.js";
import { Waiting } from "./calls.js";
import { Code } from "./code.js";
import type { Session } from "./session.js";
import { moveFocus } from "./tabs.js";
import { useLater } from "./use-later.js";

export function Tokens({ session }: { session: Session }): JSX.Element {
  const state = session.answer.value?.state;
  const { value: tokens, problem } = useLater(
    state && ((signal) => sourceOf(state).project.nextTokens(requestAt(session.view.state), signal)),
    [state],
    0,
  );
  return (
    <div class="why">
      <h3>Next tokens</h3>
      {problem && <p class="empty failed">{problem}</p>}
      {!tokens && !problem && <Waiting />}
      {tokens?.length === 0 && <p class="caption">No token is predicted here.</p>}
      <ol class="tokens" aria-label="Next tokens" onKeyDown={(event) => moveFocus(event, "button")}>
        {tokens?.map(({ text, probability }) => (
          <li>
            <button
              class="button"
              onClick={() => {
                session.insertToken(text);
              }}
            >
              <code>{text}</code>
              <span class="caption">{probability < 0.005 ? "<1" : (probability * 100).toFixed(0)}%</span>
            </button>
          </li>
        ))}
      </ol>
      <h3>The rest of the method</h3>
      {state && <Completion session={session} state={state} />}
    </div>
  );
}

/** A draw belongs to the text and the cursor that it was asked for, and goes with them. */
function Completion({ session, state }: { session: Session; state: EditorState }): JSX.Element {
  const [wish, setWish] = useState<{ state: EditorState; seed: number }>();
  const seed = wish?.state === state ? wish.seed : undefined;
  const { value, problem } = useLater(
    seed === undefined
      ? undefined
      : async (signal) => {
          const method = await sourceOf(state).project.generate(requestAt(session.view.state), seed, signal);
          return { state, seed, ...method };
        },
    [state, seed],
    0,
  );
  const drawn = value?.state === state && value.seed === seed ? value : undefined;
  const isDrawing = seed !== undefined && !drawn && !problem;
  return (
    <>
      <div class="actions">
        <button
          class="button"
          onClick={() => {
            setWish(isDrawing ? undefined : { state, seed: (seed ?? -1) + 1 });
          }}
        >
          {isDrawing ? "Cancel" : drawn ? "Try another" : "Complete this method"}
        </button>
        {drawn && (
          <button
            class="button"
            onClick={() => {
              session.insertLines(drawn.continuation);
            }}
          >
            Insert
          </button>
        )}
      </div>
      {problem && seed !== undefined && <p class="empty failed">{problem}</p>}
      {drawn && (
        <figure class="example generated">
          <figcaption>
            <span>Written by a small model. It is not real code, and may be wrong.</span>
            <span class="badge warning">{drawn.complete ? "generated" : "generated, unfinished"}</span>
          </figcaption>
          <pre tabIndex={0}>
            <Code text={drawn.code} />
          </pre>
        </figure>
      )}
    </>
  );
}
