// The wasm engine: that it agrees with the native one, lasts, and comes back from a crash.

import assert from "node:assert/strict";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import type * as Library from "../../www/library/browser.ts";
import { docsPage } from "./support/pages.ts";
import { NEXTCALL, run } from "./support/programs.ts";
import { CHECKOUT, SITE } from "./support/server.ts";
import { host, inMethod, openPlayground, scratchFolder, User, visit } from "./support/user.ts";

declare const engine: Library.Engine;
type Answer = Awaited<ReturnType<Library.Engine["recommend"]>>;

/** An empty page with the packaged library's `engine` in it. */
async function pageWithEngine(t: TestContext): Promise<Page> {
  const script = `<script type="module">import { createEngine } from "/lib/browser.js";
    window.engine = createEngine({ index: "/site/index" })</script>`;
  const server = await host(t, { folder: join(CHECKOUT, "target/test-package"), pages: { "/": docsPage("", script) } });
  return visit(t, server.url);
}

async function samples(): Promise<string[]> {
  const folder = join(CHECKOUT, "www/playground/samples");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".java"));
  return Promise.all(names.map((name) => readFile(join(folder, name), "utf8")));
}

test("wasm and native answers agree", async (t) => {
  const texts = [
    ...(await samples()),
    inMethod('String s = "🙂"; s.$0'),
    inMethod("Object o = new Str$0"),
    "// $0",
    "$0",
  ];
  const folder = await scratchFolder(t);
  await writeFile(join(folder, "batch"), texts.map((code, id) => JSON.stringify({ id: `${id}`, code })).join("\n"));
  const page = await pageWithEngine(t);
  const essence = ({ calls, examples }: Answer): unknown => ({
    calls: calls
      .filter(({ field }) => !field)
      .map(({ api, insert, imports, score }) => [api, insert, imports, Math.fround(score).toFixed(3)]),
    examples: examples.map(({ project, path, line, code }) => [project, path, line, code]),
  });

  for (const ranker of ["best", "focus", "popularity"] as const) {
    const output = await run(folder, [
      NEXTCALL,
      "recommend",
      "--batch",
      "batch",
      "--index",
      `${SITE}/index`,
      "--ranker",
      ranker,
    ]);
    const native = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as Answer);
    assert.ok(native.filter(({ calls }) => calls.length > 0).length >= 4);
    for (const [id, code] of texts.entries()) {
      const wasm = await page.evaluate(([code, ranker]) => engine.recommend(code, { ranker }), [code, ranker] as const);
      assert.deepEqual(essence(wasm), essence(native[id] as Answer), `${ranker}: ${code}`);
    }
  }
});

test("wasm and native predict the same tokens, and generate the same method", async (t) => {
  const code = inMethod("for (String name : names) {\n$0");
  const folder = await scratchFolder(t);
  await writeFile(join(folder, "Main.java"), code);
  const command = [NEXTCALL, "recommend", "Main.java", "--json", "--generate", "3", "--index", `${SITE}/index`];
  const native = JSON.parse(await run(folder, command)) as { tokens: Library.NextToken[]; generated: string };
  const page = await pageWithEngine(t);
  const wasm = await page.evaluate(async (code) => {
    const [project, request] = [engine.project(), { path: "Main.java", cursor: code.indexOf("$0") }];
    project.setFile(request.path, code.replace("$0", ""));
    return { tokens: await project.nextTokens(request), generated: (await project.generate(request, 3)).code };
  }, code);
  const essence = ({ tokens, generated }: typeof native): unknown => [tokens.map(({ text }) => text), generated];
  assert.equal(wasm.tokens.length, 10);
  assert.deepEqual(essence(wasm), essence(native));
});

test("calls get in between the slices of the model's work, which can be cancelled", async (t) => {
  const page = await pageWithEngine(t);
  const text = `class Long {\n${"int field = 1 + 2;\n".repeat(200)}void run(String name) { name.`;
  const order = await page.evaluate(async (text) => {
    const [project, request] = [engine.project(), { path: "Main.java", cursor: text.length }];
    project.setFile(request.path, text);
    await Promise.all([project.calls(request), project.nextTokens({ ...request, cursor: 0 })]);
    const [order, stop] = [[] as string[], new AbortController()];
    const method = project.generate(request, 0, stop.signal).then(
      () => "method",
      () => "cancelled",
    );
    await new Promise((resume) => setTimeout(resume, 5));
    order.push(await Promise.race([method, project.calls(request).then(() => "calls")]));
    stop.abort();
    return [...order, await method];
  }, text);
  assert.deepEqual(order, ["calls", "cancelled"]);
});

test("thousands of random edits trap nothing, and leave no trace in the next answer", async (t) => {
  const page = await pageWithEngine(t);
  const texts = await samples();
  const [first, last] = await page.evaluate(async (texts) => {
    const pieces = [...Array.from(".(){}<>\"';,@\n\r\u00a0🙂"), "/*", '"""', "->", "::", "new ", "var x = ", "class "];
    const project = engine.project();
    const probe = { path: "Main.java", cursor: 17 };
    project.setFile(probe.path, 'String s = ""; s.');
    const first = await project.calls(probe);
    let [seed, text] = [1, ""];
    for (let edit = 0; edit < 3000; edit++) {
      if (edit % 25 === 0) text = texts[(edit / 25) % texts.length] ?? "";
      seed = (seed * 48271) % 2147483647;
      const at = seed % (text.length + 1);
      text = `${text.slice(0, at)}${pieces[(seed >> 12) % pieces.length]}${text.slice(at + ((seed >> 20) % 6))}`;
      project.setFile(probe.path, text);
      const request = { path: probe.path, cursor: at + 1 };
      await project.calls(request);
      if (edit % 20 === 0) await Promise.all([project.examples(request), project.explain(request)]);
    }
    project.setFile(probe.path, 'String s = ""; s.');
    return [first.calls, (await project.calls(probe)).calls];
  }, texts);
  assert.ok(first.length);
  assert.deepEqual(last, first);
  assert.ok((await page.evaluate(() => engine.memory())) < 100e6);
});

test("very deep nesting is answered, and a file past the limit is refused by name", async (t) => {
  const page = await pageWithEngine(t);
  const deep = inMethod(`int n = ${"(".repeat(4000)}1${")".repeat(4000)};\n        file.$0`);
  const { calls } = await page.evaluate((code) => engine.recommend(code), deep);
  assert.ok(calls.some(({ api }) => api === "java.io.File#exists"));
  await assert.rejects(
    page.evaluate(() => engine.recommend(`${" ".repeat(3e6)}$0`)),
    /2 MB/,
  );
});

/** Spoils the next question about calls on its way to the worker. */
async function spoilNextQuestion(user: User, how: "crash" | "hang"): Promise<void> {
  await user.write(inMethod("file.$0"));
  await user.seesCall("java.io.File#exists");
  await user.page.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.method !== "calls") return post.call(this, message);
      Worker.prototype.postMessage = post;
      if (${how === "crash"}) post.call(this, { method: "abort", parameters: [] });
    };
  }`);
}

for (const [how, cause] of [
  ["crash", /The engine crashed/],
  ["hang", /The engine was stopped: .* 1 s/],
] as const) {
  test(`after a ${how} the page says so, keeps the text, and starts the engine again`, async (t) => {
    const user = await openPlayground(t);
    await spoilNextQuestion(user, how);
    await user.page.keyboard.press("Backspace");
    await user.seesAlert(cause);
    await user.seesText(inMethod("file"));
    await user.type(".exi");
    await user.accept("exists");
    assert.equal(await user.alert.count(), 0);
  });
}

test("a new index takes over under an open page, and markup in its examples stays text", async (t) => {
  const folder = await scratchFolder(t);
  const markup = "</script><img src=x>";
  const method = `String shout(String text) {\n String tag = "${markup}";\n String loud = text.toUpperCase();\n return loud.concat(tag);\n}`;
  await writeFile(join(folder, "<img src=x>.java"), `class Loud {\n${method}\n}`);
  const publish = (index: string): Promise<string> =>
    run(folder, [NEXTCALL, "site", "--index", index, "--out", "site"]);
  await publish(`${SITE}/index`);
  const user = await openPlayground(t, { folder: join(folder, "site") });

  await run(folder, [NEXTCALL, "index", "<img src=x>.java", "--out", "index"]);
  await publish("index");
  await user.write(inMethod('"".toUpperCase().$0'));
  await user.page.getByLabel("Look up an API").fill("java.lang.String#concat");
  await user.examples.filter({ hasText: markup }).filter({ hasText: "<img src=x>.java" }).waitFor();
  assert.equal(await user.page.locator("img[src=x]").count(), 0);
});
