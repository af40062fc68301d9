// The npm package's API, with the round trip to its worker. The measuring functions also run inside a page.

import type { Browser } from "playwright-core";
import { docsPage } from "../../tests/browser/support/pages.ts";
import { CHECKOUT, serve } from "../../tests/browser/support/server.ts";
import type { Engine } from "../../www/library/browser.ts";
import type * as InNode from "../../www/library/node.ts";
import { megabytes, native, percentile, row, type Scene, scenes, spread } from "./report.ts";

declare const engine: Engine;
type Times = Record<"calls" | "inside" | "tokens", number[]>;

export async function inNode(): Promise<void> {
  const { createEngine } = (await import(`${CHECKOUT}/pkg/lib/node.js`)) as typeof InNode;
  Object.assign(globalThis, { engine: createEngine() });
  for (const scene of scenes.slice(0, 3)) row(`Key to calls: ${scene.name}`, spread((await keys(scene)).calls));
}

export async function inChromium(browser: Browser): Promise<void> {
  const script = `<script type="module">import { createEngine } from "/lib/browser.js";
    window.engine = createEngine({ index: "/site/index" })</script>`;
  // Isolation gives the page a clock that is finer than a tenth of a millisecond.
  const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
  const server = await serve({
    folder: `${CHECKOUT}/pkg`,
    pages: { "/": docsPage("", script) },
    tamper: (_, { headers }) => Object.assign(headers, isolation),
  });
  const page = await browser.newPage();
  for (const [place, scene] of scenes.entries()) {
    await page.goto(server.url);
    const { calls, inside, tokens } = await page.evaluate(keys, scene);
    row(`Key to calls: ${scene.name}`, spread(calls));
    row("… wasm against native, median", `${(percentile(inside, 0.5) / (native[place] ?? NaN)).toFixed(2)}×`);
    row("… key to calls and tokens", spread(tokens));
    row("… wasm memory", megabytes(await page.evaluate(() => engine.memory())));
  }
  await page.goto(server.url);
  row("A generated method, for each 100 tokens", spread(await page.evaluate(methods, scenes[1])));
  const memory = await page.evaluate(soak, scenes[1]);
  row("Wasm memory with the model, after 2,000 and 20,000 edits", memory.map((bytes) => megabytes(bytes)).join(", "));
  server.close();
}

/** Types the first letters of each call. Some 800 keys first fetch the shards and let the compiler optimise. */
async function keys({ text, others, calls }: Scene): Promise<Times> {
  const times: Times = { calls: [], inside: [], tokens: [] };
  const project = engine.project();
  for (const file of others) project.setFile(...file);
  const warming = Array<string>(Math.ceil(200 / calls.length)).fill("cold");
  for (const pass of [...warming, "calls", "tokens"]) {
    for (const [at, name] of calls) {
      for (let typed = 0; typed < Math.min(4, name.length); typed++) {
        const request = { path: "Open.java", cursor: at + typed };
        const start = performance.now();
        project.setFile(request.path, text.slice(0, at + typed) + text.slice(at + name.length));
        const { milliseconds } = await project.calls(request);
        if (pass === "tokens") await project.nextTokens(request);
        const elapsed = performance.now() - start;
        // At the dot the cursor has jumped, and the model must first read up to it.
        if (pass === "tokens" && typed > 0) times.tokens.push(elapsed);
        if (pass !== "calls") continue;
        times.calls.push(elapsed);
        times.inside.push(milliseconds);
      }
    }
  }
  project.close();
  return times;
}

/** Generates a new last method of the scene's class, once the model has read up to it. Short ones do not count. */
async function methods({ text }: Scene): Promise<number[]> {
  const project = engine.project();
  const opened = `${text.slice(0, text.lastIndexOf("}"))}public static void copy(File from, File to) throws IOException {\n`;
  project.setFile("Open.java", opened);
  const request = { path: "Open.java", cursor: opened.length };
  const times = [];
  for (let seed = 0; seed < 60; seed++) {
    await project.nextTokens(request);
    const start = performance.now();
    const tokens = (await project.generate(request, seed)).continuation.match(/\w+|\S/g)?.length ?? 0;
    if (tokens >= 50) times.push(((performance.now() - start) * 100) / tokens);
  }
  return times;
}

async function soak({ text, others, calls }: Scene): Promise<number[]> {
  const project = engine.project();
  for (const file of others) project.setFile(...file);
  const memory = [];
  for (let edit = 1; edit <= 20_000; edit++) {
    const [at = 0, name = ""] = calls[Math.floor(edit / 30) % calls.length] ?? [];
    const request = { path: "Open.java", cursor: at + (edit % 3) };
    project.setFile(request.path, `${text.slice(0, request.cursor)}(v${edit})${text.slice(at + name.length)}`);
    await project.calls(request);
    if (edit % 10 === 0) await project.examples(request);
    if (edit % 200 === 0) await Promise.all([project.nextTokens(request), project.explain(request)]);
    if (edit === 2000 || edit === 20_000) memory.push(await engine.memory());
  }
  return memory;
}
