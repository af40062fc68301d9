// One life of the worker: typed calls to it, until it traps or is stopped.

import type { Failure } from "../generated/nextcall.js";
import type { Methods, Reply, Spawn, Thread } from "./protocol.js";
import script from "../generated/worker.js?raw";

/** The engine declined a call, and is still sound. */
export class Declined extends Error {
  constructor(readonly failure: Failure) {
    super("message" in failure ? failure.message : "The engine lacks some of its files.");
  }
}

export class Connection {
  /** The source files that the worker holds, by project. */
  readonly projects = new Map<number, Map<string, string>>();
  /** How much of the index it has been given. */
  indexBytes = 0;
  hasModel = false;
  /** Why the worker is gone, if it is. */
  ended: Error | undefined;

  readonly #thread: Thread;
  readonly #waiting: { resolve: (value: unknown) => void; reject: (error: Error) => void }[] = [];

  constructor(spawn: Spawn) {
    this.#thread = spawn(script, (reply) => {
      this.#receive(reply);
    });
  }

  call<Name extends keyof Methods>(
    method: Name,
    ...parameters: Parameters<Methods[Name]>
  ): Promise<ReturnType<Methods[Name]>> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise((resolve, reject) => {
      this.#thread.post({ method, parameters });
      this.#thread.setBusy?.(true);
      this.#waiting.push({ resolve: resolve as (value: unknown) => void, reject });
    });
  }

  end(reason: Error): void {
    this.ended ??= reason;
    this.#thread.stop();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #receive(reply: Reply): void {
    if ("trap" in reply) this.end(new Error(reply.trap));
    else if ("failure" in reply) this.#waiting.shift()?.reject(new Declined(reply.failure));
    else this.#waiting.shift()?.resolve(reply.value);
    this.#thread.setBusy?.(this.#waiting.length > 0);
  }
}
