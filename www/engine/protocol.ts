// The messages between the page and the worker. Each is answered, in order.

import type { Failure, Workspace } from "../generated/nextcall.js";

export type Methods = Omit<Workspace, "free" | symbol> & { start(wasm: Uint8Array<ArrayBuffer>): void };

export interface Message<Name extends keyof Methods = keyof Methods> {
  method: Name;
  parameters: Parameters<Methods[Name]>;
}

/** After a `trap` the instance's memory cannot be trusted. */
export type Reply = { value: unknown } | { failure: Failure } | { trap: string };

/** A running worker, in a browser or in Node. */
export interface Thread {
  post(message: Message): void;
  /** Hears whether replies are awaited. In Node, only then may the worker keep the process alive. */
  setBusy?(busy: boolean): void;
  stop(): void;
}

/** Starts a worker from the text of a classic script. */
export type Spawn = (script: string, reply: (reply: Reply) => void) => Thread;
