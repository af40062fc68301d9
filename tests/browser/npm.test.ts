// The packed npm package, installed in an empty folder and used with its README's own examples.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { docsPage } from "./support/pages.ts";
import { installPackage, run } from "./support/programs.ts";
import { CHECKOUT } from "./support/server.ts";
import { host, scratchFolder, User, visit } from "./support/user.ts";

test("the npm package", async (t) => {
  const app = await scratchFolder(t);
  await installPackage(app);
  const readme = await readFile(join(app, "node_modules/nextcall/README.md"), "utf8");
  const [html = "", inNode = "", copyIndex = "", bundled = ""] = [...readme.matchAll(/```\w+\n([^]*?)```/g)].map(
    ([, code]) => code,
  );

  await t.test("works from a bare script tag", async (t) => {
    const server = await host(t, { folder: app, pages: { "/": docsPage(html, "") } });
    const user = new User(await visit(t, server.url));
    await user.press("Try it");
    await user.editor.pressSequentially("names.");
    await user.seesCall("java.util.List#add");
  });

  await t.test("works in Node, and lets the process end", async () => {
    await writeFile(join(app, "script.js"), inNode);
    assert.match(await run(app, ["node", "script.js"], { timeout: 120_000 }), /^java\.lang\.StringBuilder#append \w/);
  });

  await t.test("predicts tokens in Node", async () => {
    const script = `import { createEngine } from "nextcall";
      const project = createEngine().project();
      project.setFile("A.java", "System.out.");
      console.log((await project.nextTokens({ path: "A.java", cursor: 11 }))[0].text);`;
    await writeFile(join(app, "tokens.js"), script);
    assert.match(await run(app, ["node", "tokens.js"], { timeout: 120_000 }), /^print/);
  });

  await t.test("works in a Vite app, built and in development", async (t) => {
    await run(app, ["sh", "-c", copyIndex]);
    await writeFile(join(app, "main.js"), bundled);
    await writeFile(join(app, "index.html"), docsPage("", '<script type="module" src="/main.js"></script>'));
    await build({ root: app, logLevel: "error" });
    const development = await createServer({
      root: app,
      logLevel: "error",
      server: { host: "127.0.0.1", watch: null },
    });
    t.after(() => development.close());
    await development.listen();
    for (const url of [(await host(t, { folder: join(app, "dist") })).url, development.resolvedUrls?.local[0] ?? ""]) {
      const user = new User(await visit(t, url));
      await user.page.getByRole("textbox").pressSequentially('String s = ""; s.isEm');
      await user.accept("isEmpty");
      await user.page.getByText("s.isEmpty()").waitFor();
    }
  });

  await t.test("has types that pass a strict tsc, and catch a mistake", async () => {
    const mistake = '// @ts-expect-error\nawait engine.recommend("$0", { ranker: "worst" });\n';
    await writeFile(join(app, "script.ts"), inNode + mistake);
    await writeFile(join(app, "main.ts"), bundled + mistake);
    const tsc = [join(CHECKOUT, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--target", "es2022"];
    await run(app, [...tsc, "--module", "nodenext", "script.ts"]);
    await run(app, [...tsc, "--module", "preserve", "main.ts"]);
  });
});
