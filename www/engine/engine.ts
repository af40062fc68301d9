// The typed interface to the engine, with no user interface.

import type { Connection } from "./connection.js";
import type { Platform } from "./platform.js";
import { Scheduler } from "./scheduler.js";
import type {
  CallList,
  Classroom,
  Course,
  Example,
  Explanation,
  Generated,
  NextToken,
  Options,
  Request,
  RestOfLine,
} from "./types.js";

/** One worker and one index. Nothing is loaded before the first question. */
export class Engine {
  readonly #scheduler: Scheduler;
  #projects = 0;

  constructor(platform: Platform) {
    this.#scheduler = new Scheduler(platform);
  }

  /** A new, empty set of source files that know of each other. */
  project(): Project {
    return new Project(this.#scheduler, ++this.#projects);
  }

  /** The next calls and examples for a text in which `$0` marks the cursor. */
  async recommend(code: string, options: Options = {}): Promise<CallList & { examples: Example[] }> {
    const request = { path: "Main.java", cursor: code.indexOf("$0"), options };
    if (request.cursor < 0) throw new Error("The code has no $0 to mark the cursor.");
    const project = this.project();
    try {
      project.setFile(request.path, code.replace("$0", ""));
      return { ...(await project.calls(request)), examples: await project.examples(request) };
    } finally {
      project.close();
    }
  }

  /** Real methods that use an API, such as `java.util.Map#merge`. */
  examplesOf(api: string, options: Options = {}): Promise<Example[]> {
    return this.#scheduler.answer({ ask: (worker) => worker.call("examplesOf", api, options) });
  }

  /** The notices that the examples' licences ask for. Show them wherever you show examples. */
  notices(): Promise<string> {
    return this.#scheduler.answer({ ask: (worker) => worker.call("notices") });
  }

  /** Fills the site's `classroom-template.html` with a course. It reads the whole index. */
  async classroom(template: string, course: Course): Promise<Classroom> {
    const none = new Uint8Array();
    const [weights, gate] = course.hints_only ? [none, none] : await this.#scheduler.model();
    return this.#scheduler.answer({
      patient: true,
      ask: (worker) => worker.call("classroom", template, course, weights, gate),
    });
  }

  /** The bytes of wasm memory that the worker has taken. */
  memory(): Promise<number> {
    return this.#scheduler.answer({ ask: (worker) => worker.call("memory") });
  }

  /** Stops the worker for good. */
  close(): void {
    this.#scheduler.close();
  }
}

/** Source files by path. Offsets count UTF-16 units. A question is about the files as they are when it is put. */
export class Project {
  readonly #scheduler: Scheduler;
  readonly #id: number;
  readonly #files = new Map<string, string>();
  #revision = 0;

  /** Use {@link Engine.project}. */
  constructor(scheduler: Scheduler, id: number) {
    this.#scheduler = scheduler;
    this.#id = id;
  }

  /** Grows with each change. */
  get revision(): number {
    return this.#revision;
  }

  /** Adds a file, or replaces its text. */
  setFile(path: string, text: string): void {
    if (this.#files.get(path) === text) return;
    this.#files.set(path, text);
    this.#revision++;
  }

  removeFile(path: string): void {
    if (this.#files.delete(path)) this.#revision++;
  }

  /** The calls that may come next, best first. */
  calls(request: Request, signal?: AbortSignal): Promise<CallList> {
    return this.#answer((worker) => worker.call("calls", this.#id, request), signal, true);
  }

  /** Real methods like the one around the cursor. */
  examples(request: Request, signal?: AbortSignal): Promise<Example[]> {
    return this.#answerInSlices((worker, task) => worker.call("examples", this.#id, request, task), signal);
  }

  /** The ten likeliest next tokens. The first question about tokens loads the token model. */
  nextTokens(request: Request, signal?: AbortSignal): Promise<NextToken[]> {
    return this.#answerInSlices((worker) => worker.call("nextTokens", this.#id, request), signal);
  }

  /** The rest of the line. Its text is empty unless it is likely right. */
  greyText(request: Request, signal?: AbortSignal): Promise<RestOfLine> {
    return this.#answerInSlices((worker, task) => worker.call("greyText", this.#id, request, task), signal);
  }

  /** The rest of the method, as the model would write it. Another seed gives another method. */
  generate(request: Request, seed = 0, signal?: AbortSignal): Promise<Generated> {
    return this.#answerInSlices((worker, task) => worker.call("generate", this.#id, request, seed, task), signal);
  }

  /** What the engine understood at the cursor, and whom FOCUS consulted. */
  explain(request: Request, signal?: AbortSignal): Promise<Explanation> {
    return this.#answer((worker) => worker.call("explain", this.#id, request), signal);
  }

  /** Frees the worker's copy. A later question sends the files again. */
  close(): void {
    this.#scheduler.closeProject(this.#id);
  }

  #answerInSlices<Answer>(
    ask: (worker: Connection, task: number) => Promise<Answer | undefined>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    return this.#scheduler.answerInSlices({ project: { id: this.#id, files: new Map(this.#files) }, signal }, ask);
  }

  #answer<Answer>(ask: (worker: Connection) => Promise<Answer>, signal?: AbortSignal, typing = false): Promise<Answer> {
    return this.#scheduler.answer({ project: { id: this.#id, files: new Map(this.#files) }, typing, signal, ask });
  }
}
