// The ways that hosts differ, and what the page says when one fails it.

import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { test } from "node:test";
import { INSECURE_HOST } from "./support/browsers.ts";
import { STRICT_POLICY } from "./support/pages.ts";
import { type Hosting, SITE } from "./support/server.ts";
import { host, inMethod, openPlayground, User, visit } from "./support/user.ts";

const isEngine = (path: string): boolean => path.endsWith(".gz");
const isShard = (path: string): boolean => path.endsWith(".bin") && !path.endsWith("/index.bin");

const hosts: Record<string, Hosting> = {
  "under a sub-path": { base: "/docs/v2/" },
  "on a host that has browsers unzip the engine": {
    tamper: (path, { headers }) => isEngine(path) && (headers["content-encoding"] = "gzip"),
  },
  "on a host that calls every unknown file text": {
    tamper: (path, { headers }) => (isEngine(path) || path.endsWith(".bin")) && (headers["content-type"] = "text/html"),
  },
};
for (const [name, hosting] of Object.entries(hosts)) {
  test(`it works ${name}`, async (t) => {
    const user = await openPlayground(t, hosting);
    await user.write(inMethod("file.$0"));
    await user.seesCall("java.io.File#exists");
  });
}

test("it works, with its styles, under a strict content security policy", async (t) => {
  const user = await openPlayground(t, {
    tamper: (_, { headers }) => (headers["content-security-policy"] = STRICT_POLICY),
  });
  const refusals: string[] = [];
  user.page.on("console", (message) => message.type() === "error" && refusals.push(message.text()));
  await user.page.reload();
  await user.write(inMethod("$0"));
  await user.type("file.exi");
  await user.accept("exists");
  assert.equal(await user.editor.evaluate((editor) => getComputedStyle(editor).whiteSpace), "pre");
  assert.deepEqual(refusals, []);
});

for (const [lacking, cause] of [
  [" 'wasm-unsafe-eval'", /script-src needs 'wasm-unsafe-eval'/],
  [" blob:", /worker-src needs blob:/],
  ["connect-src 'self';", /connect-src/],
] as const) {
  test(`a policy without ${lacking.trim()} is named`, async (t) => {
    const policy = STRICT_POLICY.replace(lacking, "");
    const server = await host(t, { tamper: (_, { headers }) => (headers["content-security-policy"] = policy) });
    await new User(await visit(t, server.url)).seesAlert(cause);
  });
}

test("it works without a secure context", async (t) => {
  const user = new User(await visit(t, (await host(t)).url.replace("127.0.0.1", INSECURE_HOST)));
  assert.equal(await user.page.evaluate(() => isSecureContext), false);
  await user.write(inMethod("file.$0"));
  await user.seesCall("java.io.File#exists");
  await user.page.reload();
  await user.seesText(/file\./);
  await user.press("Settings");
  await user.press("Keep offline");
  await user.page.getByText("only if it comes over HTTPS").waitFor();
});

const faults: Record<string, [NonNullable<Hosting["tamper"]>, RegExp]> = {
  "an error status": [(path, reply) => isEngine(path) && (reply.status = 503), /Cannot load .*\.gz: .* 503/],
  "a page in a file's place": [(path, reply) => isShard(path) && (reply.body = "<!DOCTYPE html>"), /sent a web page/],
  "an engine cut short": [
    (path, reply) => isEngine(path) && (reply.body = Buffer.from(reply.body).subarray(0, 999)),
    /cut short/,
  ],
  "a missing shard": [(path, reply) => isShard(path) && (reply.status = 404), /Cannot load .*\.bin: .* 404/],
  "a damaged shard": [
    (path, reply) => isShard(path) && (reply.body = Buffer.from(reply.body).subarray(0, -1)),
    /\.bin.*(corrupt|damaged)/,
  ],
};
for (const [name, [fault, cause]] of Object.entries(faults)) {
  test(`${name} is reported, and tried again`, async (t) => {
    let mended = false;
    const server = await host(t, { tamper: (path, reply) => mended || fault(path, reply) });
    const user = new User(await visit(t, server.url));
    await user.seesAlert(cause);
    mended = true;
    await user.press("Try again");
    await user.calls.first().waitFor();
    assert.equal(await user.alert.count(), 0);
  });
}

test("loading shows its progress, and the editor works meanwhile", async (t) => {
  let release = (): void => undefined;
  const held = new Promise<void>((resolve) => (release = resolve));
  const user = new User(await visit(t, (await host(t, { tamper: (path) => isShard(path) && held })).url));
  await user.page.getByText("Loading the index").waitFor();
  await user.write(inMethod("file.$0"));
  release();
  await user.seesCall("java.io.File#exists");
});

test("a later visit has the first list's shards at hand, and fetches those that have gone bad", async (t) => {
  let isServed = true;
  const user = await openPlayground(t, {
    tamper: (path, reply) => isServed || (isShard(path) && (reply.status = 503)),
  });
  const first = await user.calls.allTextContents();
  const seesFirstList = async (): Promise<void> => {
    await user.page.reload();
    await user.calls.or(user.alert).first().waitFor();
    assert.deepEqual(await user.calls.allTextContents(), first);
  };
  await user.examples.first().waitFor();
  isServed = false;
  await seesFirstList();

  isServed = true;
  const damaged = await user.page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>): Promise<T> =>
      new Promise((resolve) => {
        request.onsuccess = () => {
          resolve(request.result);
        };
      });
    const store = (await done(indexedDB.open("nextcall-index"))).transaction("files", "readwrite").objectStore("files");
    const files = (await done(store.get("first"))) as Map<string, Uint8Array>;
    for (const bytes of files.values()) bytes.fill(0, 20);
    await done(store.put(files, "first"));
    return files.size;
  });
  assert.ok(damaged > 10);
  await seesFirstList();
});

test("after Keep offline it works with the server gone", async (t) => {
  const server = await host(t, { base: "/site/" });
  const user = new User(await visit(t, server.url));
  await user.press("Settings");
  await user.press("Keep offline");
  await user.page.getByText("now works with no network").waitFor({ timeout: 120_000 });
  server.close();

  await user.page.reload();
  await user.write(inMethod("new StringBuilder().$0"));
  await user.seesCall("java.lang.StringBuilder#append");
  await user.examples.first().waitFor();
});

test("the site has no name that Jekyll drops, and scripts are named by their content", async () => {
  const names = await readdir(SITE, { recursive: true });
  assert.deepEqual(
    names.filter((name) => /(^|\/)[_.#~]/.test(name)),
    [],
  );
  assert.deepEqual(
    names.filter((name) => name.startsWith("assets/") && !/-[\da-f]{8}\./.test(name)),
    [],
  );
  assert.ok(names.includes("NOTICES.txt") && names.includes("THIRD-PARTY.txt"));
});
