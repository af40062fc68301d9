// A plain static server on loopback: it compresses nothing and sets no policy, unless a test makes it misbehave.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

export const CHECKOUT = resolve(import.meta.dirname, "../../..");
export const SITE = resolve(CHECKOUT, process.env.NEXTCALL_SITE ?? "target/test-site");

export const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer | string;
}

export interface Hosting {
  folder?: string;
  /** The path that the folder is served under. */
  base?: string;
  /** Pages besides the folder's, by path. */
  pages?: Record<string, string>;
  /** Changes a reply before it is sent. */
  tamper?: (path: string, reply: Reply) => unknown;
}

export interface Server {
  url: string;
  /** Every request so far, with the size of its reply. */
  log: { path: string; status: number; bytes: number }[];
  close(): void;
}

export async function serve({ folder = SITE, base = "/", pages = {}, tamper }: Hosting = {}): Promise<Server> {
  const log: Server["log"] = [];
  const replyTo = async (path: string): Promise<Reply> => {
    const name = path.endsWith("/") ? `${path}index.html` : path;
    const inFolder = (): Promise<Buffer | undefined> =>
      readFile(join(folder, name.slice(base.length))).catch(() => undefined);
    const body = pages[path] ?? (name.startsWith(base) ? await inFolder() : undefined);
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream" };
    const reply = body === undefined ? { status: 404, headers: {}, body: "" } : { status: 200, headers, body };
    await tamper?.(path, reply);
    return reply;
  };
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    void replyTo(path).then(({ status, headers, body }) => {
      const bytes = Buffer.byteLength(body);
      log.push({ path, status, bytes });
      response.writeHead(status, { ...headers, "content-length": bytes }).end(body);
    });
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    log,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}
