// Runs the wasm module off the page's thread. It fetches nothing, so it starts from a Blob on any origin.

import { type Failure, initSync, Workspace } from "../generated/nextcall.js";
import type { Message, Reply } from "./protocol.js";

let workspace: Workspace | undefined;

self.onmessage = ({ data }: MessageEvent<Message>) => {
  self.postMessage(reply(data));
};

function reply({ method, parameters }: Message): Reply {
  try {
    if (method === "start") return start(parameters[0] as Uint8Array<ArrayBuffer>);
    if (!workspace) return { trap: "The engine has not started." };
    return { value: (workspace[method] as (...parameters: unknown[]) => unknown).apply(workspace, parameters) };
  } catch (thrown) {
    if (thrown instanceof Object && "kind" in thrown) return { failure: thrown as Failure };
    return { trap: `The engine crashed (${String(thrown)}). It restarts with the next request.` };
  }
}

function start(module: Uint8Array<ArrayBuffer>): Reply {
  try {
    initSync({ module });
    workspace = new Workspace();
    return { value: undefined };
  } catch (error) {
    const cause = String(error);
    const forbidden = /CSP|Content.Security.Policy/i.test(cause);
    return {
      trap: forbidden
        ? "The page's content security policy stops the engine: script-src needs 'wasm-unsafe-eval'."
        : `This browser cannot run the engine, which needs WebAssembly with SIMD (${cause}).`,
    };
  }
}
