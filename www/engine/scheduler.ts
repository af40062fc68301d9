// Gets an answer out of the worker: starts it, brings it up to date, fetches what it lacks, and asks again.

import { Connection, Declined } from "./connection.js";
import { type Platform, ROOT } from "./platform.js";

/** How long an answer may take when all that changed is one file. */
const TYPING_LIMIT_MS = 1000;
/** The same, when a project or part of the index has to be read first. */
const READING_LIMIT_MS = 30_000;
/** The same, for work on the whole index. */
const PATIENT_LIMIT_MS = 600_000;
/** Browsers fail requests when thousands are open. */
const DOWNLOADS_AT_ONCE = 64;
/** The index keeps all that it reads, and wasm never returns memory, so past this much the worker is replaced. */
const MAX_INDEX_BYTES = 24 * 1024 * 1024;
/** An answer takes a handful of rounds. This only ends a loop that makes no progress. */
const MAX_ROUNDS = 100;

export interface Question<Answer> {
  /** The project, as it was when the question was put. */
  project?: { id: number; files: ReadonlyMap<string, string> };
  /** Whether someone who is typing waits for the answer. */
  typing?: boolean;
  /** Whether it works on the whole index. */
  patient?: boolean;
  signal?: AbortSignal | undefined;
  ask: (connection: Connection) => Promise<Answer>;
}

export class Scheduler {
  readonly #platform: Platform;
  readonly #downloads = new Map<string, Promise<void>>();
  #wasm: Promise<Uint8Array<ArrayBuffer>> | undefined;
  #model: ReturnType<Platform["model"]> | undefined;
  #tasks = 0;
  #root: Uint8Array | undefined;
  #connection: Connection | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** Whether the worker is new, or has been given several files since its last list of calls. */
  #reading = true;
  #closed: Error | undefined;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  async answer<Answer>(question: Question<Answer>): Promise<Answer> {
    if (this.#downloads.size === 0 && (this.#connection?.indexBytes ?? 0) > MAX_INDEX_BYTES) this.#retire();
    const fetchedAgain = new Set<string>();
    for (let round = 1; ; round++) {
      try {
        return await this.#inTurn(() => this.#attempt(question, round > 1));
      } catch (error) {
        if (!(error instanceof Declined) || error.failure.kind === "refused" || round === MAX_ROUNDS) throw error;
        const { failure } = error;
        if (failure.kind === "pending") {
          await this.#supplyAll(failure.files);
        } else if (failure.kind === "no-model") {
          await this.#supplyModel();
        } else {
          await this.#connection?.call("discard", failure.file);
          if (fetchedAgain.has(failure.file)) throw error;
          fetchedAgain.add(failure.file);
          await this.#supply(failure.file, true);
        }
      }
    }
  }

  /** Asks until there is an answer. Each slice takes its turn, so other questions get in between. */
  async answerInSlices<Answer>(
    question: Omit<Question<Answer>, "ask">,
    ask: (connection: Connection, task: number) => Promise<Answer | undefined>,
  ): Promise<Answer> {
    const task = ++this.#tasks;
    try {
      for (;;) {
        const answer = await this.answer({ ...question, ask: (connection) => ask(connection, task) });
        if (answer !== undefined) return answer;
      }
    } finally {
      this.#connection?.call("endTask", task).catch(() => undefined);
    }
  }

  /** The token model's files. A download that failed is tried again by the next caller. */
  model(): ReturnType<Platform["model"]> {
    return (this.#model ??= this.#platform.model().catch((error: unknown) => {
      this.#model = undefined;
      throw error;
    }));
  }

  closeProject(id: number): void {
    void this.#inTurn(async () => {
      if (this.#connection?.projects.delete(id)) await this.#connection.call("closeProject", id);
    }).catch(() => undefined);
  }

  close(): void {
    this.#closed = new Error("The engine is closed.");
    this.#connection?.end(this.#closed);
  }

  /** One attempt runs at a time, so a question that has lost its point is dropped before it costs anything. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #attempt<Answer>(
    { project, typing, patient, signal, ask }: Question<Answer>,
    fetched: boolean,
  ): Promise<Answer> {
    const connection = await this.#connect();
    signal?.throwIfAborted();
    const updates = project ? update(connection, project.id, project.files) : [];
    this.#reading ||= updates.length > 1;

    const isQuick = typing && !fetched && !this.#reading;
    const limit = isQuick ? TYPING_LIMIT_MS : patient ? PATIENT_LIMIT_MS : READING_LIMIT_MS;
    const timer = setTimeout(() => {
      connection.end(new Error(`The engine was stopped: this text took it more than ${limit / 1000} s.`));
    }, limit);
    // The question follows the updates at once, so the worker answers while the page paints the keystroke.
    const asking = ask(connection);
    try {
      const [answer] = await Promise.all([asking, ...updates]);
      if (typing) this.#reading = false;
      return answer;
    } finally {
      clearTimeout(timer);
      // After one update fails the others are still under way, and the next attempt must know how they ended.
      await Promise.allSettled([asking, ...updates]);
    }
  }

  async #connect(): Promise<Connection> {
    if (this.#connection && !this.#connection.ended) return this.#connection;
    // Every answer needs the root, so it travels beside the module. If it fails, the first answer asks for it again.
    const root = this.#closed ? undefined : this.#platform.indexFile(ROOT, true).catch(() => undefined);
    const wasm = await (this.#wasm ??= this.#platform.wasm()).catch((error: unknown) => {
      this.#wasm = undefined;
      throw error;
    });
    if (this.#closed) throw this.#closed;
    const connection = (this.#connection = new Connection(this.#platform.spawn));
    this.#reading = true;
    const timer = setTimeout(() => {
      connection.end(new Error("The engine did not start."));
    }, READING_LIMIT_MS);
    await connection.call("start", wasm).finally(() => {
      clearTimeout(timer);
    });
    const bytes = await root;
    if (bytes) this.#handOver(ROOT, bytes);
    return connection;
  }

  /** Ends the worker between two attempts. The next one starts another. */
  #retire(): void {
    const connection = this.#connection;
    void this.#inTurn(() => Promise.resolve(connection?.end(new Error("The engine was replaced."))));
  }

  async #supplyAll(names: string[]): Promise<void> {
    const root = this.#root;
    try {
      for (let from = 0; from < names.length && !this.#closed; from += DOWNLOADS_AT_ONCE) {
        await Promise.all(names.slice(from, from + DOWNLOADS_AT_ONCE).map((name) => this.#supply(name, name === ROOT)));
      }
    } catch (error) {
      // Files go missing when a site is published again under an open page. Then the new index takes over.
      const published = await this.#platform.indexFile(ROOT, true).catch(() => undefined);
      if (!root || !published || published.join() === root.join()) throw error;
      this.#retire();
    }
  }

  async #supplyModel(): Promise<void> {
    const files = await this.model();
    await this.#inTurn(async () => {
      const connection = await this.#connect();
      if (connection.hasModel) return;
      await connection.call("setModel", ...files).catch((error: unknown) => {
        this.#model = undefined;
        throw error;
      });
      connection.hasModel = true;
    });
  }

  #supply(name: string, fresh: boolean): Promise<void> {
    const download =
      this.#downloads.get(name) ??
      this.#platform
        .indexFile(name, fresh)
        .then((bytes) => {
          this.#handOver(name, bytes);
        })
        .finally(() => this.#downloads.delete(name));
    this.#downloads.set(name, download);
    return download;
  }

  #handOver(name: string, bytes: Uint8Array): void {
    if (name === ROOT) this.#root = bytes;
    if (this.#connection) this.#connection.indexBytes += bytes.length;
    // A worker that has ended says so to whoever was asking, and its successor asks for the file again.
    this.#connection?.call("supply", name, bytes).catch(() => undefined);
  }
}

/** Sends the difference between `files` and what the worker holds. */
function update(connection: Connection, id: number, files: ReadonlyMap<string, string>): Promise<unknown>[] {
  const held = connection.projects.get(id) ?? new Map<string, string>();
  connection.projects.set(id, held);
  const removed = [...held.keys()].filter((path) => !files.has(path));
  const changed = [...files].filter(([path, text]) => held.get(path) !== text);
  return [
    ...removed.map((path) => connection.call("removeFile", id, path).then(() => held.delete(path))),
    ...changed.map(([path, text]) => connection.call("setFile", id, path, text).then(() => held.set(path, text))),
  ];
}
