// The line under the editor: what is loading, what went wrong, or how long the answer took.

import type { ComponentChildren, JSX } from "preact";
import type { Session } from "./session.js";

export function Status({ session, children }: { session: Session; children: ComponentChildren }): JSX.Element {
  const problem = session.problem.value;
  const list = session.answer.value?.list;
  const progress = session.shared.progress.value;
  const loading = !list && !problem;
  return (
    <>
      {problem && (
        <div class="problem" role="alert">
          <span>{problem}</span>
          <button class="button" onClick={() => void session.refresh()}>
            Try again
          </button>
        </div>
      )}
      <div class="status">
        {(loading || progress) && (
          <progress
            class={loading ? "" : "late"}
            aria-label="Loading"
            max={progress?.total || 1}
            value={progress?.loaded ?? 0}
          />
        )}
        {/* A screen reader hears of the start and the end, not of each byte and keystroke. */}
        <span role="status">
          {problem ? "Stopped" : loading ? `Loading the ${progress?.what ?? "engine"}…` : "Ready"}
        </span>
        {loading && progress && progress.loaded > 0 && <span>{Math.round(progress.loaded / 1000)} kB</span>}
        {list && list.calls.length > 0 && (
          <span>
            {list.calls.length} {list.calls.length === 1 ? "call" : "calls"} in {list.milliseconds.toFixed(1)} ms
          </span>
        )}
        <span class="spacer" />
        {children}
      </div>
    </>
  );
}
