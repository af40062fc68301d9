// `<nextcall-editor>` in someone else's pages.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { block, docsPage, NAMES, STRICT_POLICY } from "./support/pages.ts";
import { NEXTCALL, run } from "./support/programs.ts";
import { SITE } from "./support/server.ts";
import { host, scratchFolder, User, visit } from "./support/user.ts";

async function tryIt(page: Page, position = 0): Promise<User> {
  const user = new User(page, page.locator("nextcall-editor").nth(position));
  await user.press("Try it");
  return user;
}

test("a reader pays for nothing but a small loader until they try a block", async (t) => {
  const server = await host(t, { pages: { "/guide/": docsPage(block(NAMES)) } });
  const page = await visit(t, `${server.url}guide/`);
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    server.log.map(({ path }) => path),
    ["/guide/", "/nextcall.js"],
  );
  assert.ok(gzipSync(await readFile(`${SITE}/nextcall.js`)).length < 5000);

  const user = await tryIt(page);
  await user.editor.waitFor();
  await user.type("names.isE");
  await user.accept("isEmpty");
  await user.seesText(/\nnames\.isEmpty\(\)/);
  await user.showTab("Examples");
  await user.examples.first().waitFor();
  await user.meetsNoBarrier();
  await user.press("Reset");
  await user.seesText(NAMES);
});

test("without JavaScript the block is still there to read", async (t) => {
  const server = await host(t, { pages: { "/guide/": docsPage(block(NAMES)) } });
  const page = await visit(t, `${server.url}guide/`, { javaScriptEnabled: false });
  assert.equal(await page.locator("pre:visible").innerText(), NAMES);
});

test("hidden imports and context reach the engine, and a new import lands in sight", async (t) => {
  const attributes = 'imports="java.sql.*, java.time.Duration" context="Date day; Duration pause;" panels="calls why"';
  const server = await host(t, { pages: { "/guide/": docsPage(block("day.toLocalD$0", attributes)) } });
  const user = await tryIt(await visit(t, `${server.url}guide/`));
  await user.seesCall("java.sql.Date#toLocalDate");
  assert.deepEqual(await user.scope.getByRole("tab").allTextContents(), ["Next calls", "Why"]);

  await user.write("Object text = ");
  await user.type("new StringWri");
  await user.accept("StringWriter");
  await user.seesText(/^import java\.io\.StringWriter;\nObject text = new StringWriter\(/);
});

test("twenty editors share one worker and one index, and not their variables", async (t) => {
  const blocks = Array.from({ length: 20 }, (_, n) =>
    block(`${n % 2 ? "java.io.File" : "String"} value = null;\nvalue.`),
  );
  const server = await host(t, { pages: { "/guide/": docsPage(blocks.join("")) } });
  const page = await visit(t, `${server.url}guide/`);
  for (const position of blocks.keys()) {
    await (await tryIt(page, position)).seesCall(position % 2 ? "java.io.File#exists" : "java.lang.String#length");
  }
  assert.equal(page.workers().length, 1);
  const paths = server.log.map(({ path }) => path);
  assert.deepEqual(paths, [...new Set(paths)]);
});

test("neither side's styles or shortcuts reach the other", async (t) => {
  const hostile = `<style>* { color: red !important; letter-spacing: 9px; text-transform: uppercase; font-style: italic }
    button, div { border: 9px solid }</style><p class="status badge">Theirs</p>
    <script>addEventListener("keydown", (event) => event.key === "s" && event.preventDefault())</script>`;
  const server = await host(t, { pages: { "/guide/": docsPage(hostile + block(NAMES, 'theme="dark"')) } });
  const page = await visit(t, `${server.url}guide/`);
  const theirs = (): Promise<string[]> =>
    page.getByText("Theirs").evaluate((text) => [...text.computedStyleMap()].map(String));
  const before = await theirs();

  const user = await tryIt(page);
  await user.editor.pressSequentially("names");
  await user.seesText(`${NAMES}names`);
  const ours = await user.editor.evaluate((editor) => {
    const { color, letterSpacing, textTransform, fontStyle, borderTopWidth } = getComputedStyle(editor);
    return [color, letterSpacing, textTransform, fontStyle, borderTopWidth];
  });
  assert.deepEqual(ours, ["rgb(227, 229, 236)", "normal", "none", "normal", "0px"]);
  assert.deepEqual(await theirs(), before);
  assert.equal(await page.evaluate(() => document.styleSheets.length), 1);
});

for (const type of ["text/javascript", "module"]) {
  test(`a ${type} script from another origin starts, under a strict policy`, async (t) => {
    const cdn = await host(t, {
      base: "/v1/",
      tamper: (_, { headers }) => (headers["access-control-allow-origin"] = "*"),
    });
    const policy = STRICT_POLICY.replaceAll("'self'", cdn.url);
    const docs = await host(t, {
      pages: {
        "/guide/": docsPage(block(`${NAMES}names.`), `<script type="${type}" src="${cdn.url}nextcall.js"></script>`),
      },
      tamper: (_, { headers }) => (headers["content-security-policy"] = policy),
    });
    await (await tryIt(await visit(t, `${docs.url}guide/`))).seesCall("java.util.List#add");
  });
}

test("the script wraps the blocks of a real Javadoc site", async (t) => {
  const folder = await scratchFolder(t);
  const comment = "/** Reads. <pre>{@code\n * List<Date> days = null;\n * days.get(0).\n * }</pre> */";
  await writeFile(join(folder, "Days.java"), `${comment} public class Days {}`);
  const script =
    '<script src="{@docRoot}/nextcall/nextcall.js" data-blocks=".block pre" data-imports="java.sql.Date" defer></script>';
  await run(folder, ["javadoc", "-d", "api", "--allow-script-in-comments", "-bottom", script, "Days.java"]);
  await run(folder, [NEXTCALL, "site", "--index", `${SITE}/index`, "--out", "api/nextcall"]);
  const server = await host(t, { folder: join(folder, "api") });
  await (await tryIt(await visit(t, `${server.url}Days.html`))).seesCall("java.sql.Date#toLocalDate");
});

test("a wrong index or attribute is named, and the code stays", async (t) => {
  const blocks = block(NAMES, 'index="elsewhere"') + block(NAMES, 'panels="exemples"');
  const server = await host(t, { pages: { "/guide/": docsPage(blocks) } });
  const page = await visit(t, `${server.url}guide/`);
  const first = await tryIt(page);
  await first.seesAlert(/\/guide\/elsewhere\/index\.bin: .* 404/);
  await first.seesText(NAMES);
  await (await tryIt(page, 1)).seesAlert(/"exemples" is not a panel/);
  assert.equal(await page.locator("pre:visible").innerText(), NAMES);
});
