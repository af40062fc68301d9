// Asks the engine for what a panel shows, once typing has paused, so that the list of calls never waits behind it.

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./session.js";

const PAUSE_MS = 150;

export interface Later<Value> {
  value?: Value;
  problem?: string;
}

/** The last value stays on screen until the next has come. */
export function useLater<Value>(
  ask: ((signal: AbortSignal) => Promise<Value>) | undefined,
  inputs: unknown[],
  pause = PAUSE_MS,
): Later<Value> {
  const [later, setLater] = useState<Later<Value>>({});
  useEffect(() => {
    const asking = new AbortController();
    const settle = (outcome: Later<Value>): void => {
      if (!asking.signal.aborted) setLater(outcome);
    };
    setLater((last) => (last.problem ? {} : last));
    const timer = setTimeout(() => {
      ask?.(asking.signal).then(
        (value) => {
          settle({ value });
        },
        (error: unknown) => {
          settle({ problem: messageOf(error) });
        },
      );
    }, pause);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, inputs);
  return later;
}
