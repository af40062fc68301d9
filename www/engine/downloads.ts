// Fetches static files, counts their bytes, and names the cause when one does not come.

const STALL_LIMIT_MS = 60_000;

export interface Progress {
  what: "engine" | "index" | "model";
  /** Bytes received since the downloads last paused. */
  loaded: number;
  /** Bytes announced in that time. It grows as more files answer. */
  total: number;
}

export type OnProgress = (progress: Progress | undefined) => void;

export class Downloads {
  readonly #onProgress: OnProgress | undefined;
  /** The browser may have cached what was wrong with these. */
  readonly #failed = new Set<string>();
  #running = 0;
  #loaded = 0;
  #total = 0;

  constructor(onProgress?: OnProgress) {
    this.#onProgress = onProgress;
  }

  async get(url: URL, what: Progress["what"], fresh: boolean): Promise<Uint8Array<ArrayBuffer>> {
    const stalled = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const advance = (loaded: number, total: number): void => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        stalled.abort(new Error("the server stopped sending"));
      }, STALL_LIMIT_MS);
      this.#loaded += loaded;
      this.#total += total;
      this.#onProgress?.({ what, loaded: this.#loaded, total: Math.max(this.#loaded, this.#total) });
    };

    this.#running++;
    advance(0, 0);
    try {
      const cache = this.#failed.delete(url.href) || fresh ? "reload" : "default";
      const response = await fetch(url, { cache, priority: what === "model" ? "low" : "high", signal: stalled.signal });
      if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
      advance(0, Number(response.headers.get("content-length")));
      const chunks: Uint8Array<ArrayBuffer>[] = [];
      const reader = response.body?.getReader();
      for (let chunk; (chunk = (await reader?.read())?.value);) {
        chunks.push(chunk);
        advance(chunk.length, 0);
      }
      const bytes = joined(chunks);
      return url.pathname.endsWith(".html") ? bytes : notAPage(bytes);
    } catch (cause) {
      this.#failed.add(url.href);
      throw new Error(`Cannot load ${url.href}: ${explain(cause, url)}.`, { cause });
    } finally {
      clearTimeout(timer);
      if (--this.#running === 0) {
        this.#loaded = this.#total = 0;
        this.#onProgress?.(undefined);
      }
    }
  }
}

/** A Blob would do this through another process, which costs milliseconds for each file. */
function joined(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Hosts of single-page apps, and log-in walls, answer any address with a page. MIME types are too often wrong to tell. */
function notAPage(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  if (/^\s*<(!doctype|html)/i.test(start)) throw new Error("the server sent a web page in its place");
  return bytes;
}

/** `fetch` gives the same TypeError for every refusal, so this names what it can be. */
function explain(cause: unknown, url: URL): string {
  if (!(cause instanceof TypeError)) return cause instanceof Error ? cause.message : String(cause);
  if (!navigator.onLine) return "you are offline";
  const cors = url.origin === location.origin ? "" : ", it sends no Access-Control-Allow-Origin header";
  return `the server cannot be reached${cors}, or the page's connect-src policy leaves it out`;
}
