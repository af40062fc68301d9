// The program as `cargo install` gives it, outside the checkout.

import assert from "node:assert/strict";
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { installPackage, run } from "./support/programs.ts";
import { CHECKOUT } from "./support/server.ts";
import { inMethod, openPlayground, scratchFolder } from "./support/user.ts";

/** Kept between runs, so that the dependencies are compiled once. */
const TARGET = ["--target-dir", join(CHECKOUT, "target/install")];

test("the packaged crate installs, recommends and writes a site", async (t) => {
  const folder = await scratchFolder(t);
  await run(CHECKOUT, ["cargo", "package", "--no-verify", "--allow-dirty", "--target-dir", folder]);
  const crate = (await readdir(join(folder, "package"))).find((name) => name.endsWith(".crate")) ?? "";
  await run(folder, ["tar", "-xzf", `package/${crate}`]);
  await installAndUse(t, ["--path", join(folder, crate.replace(/\.crate$/, ""))]);
});

if (process.env.NEXTCALL_INSTALL_FROM_GIT) {
  test("the last commit installs from a git URL, recommends and writes a site", async (t) => {
    await installAndUse(t, ["--git", pathToFileURL(CHECKOUT).href, "nextcall"]);
  });
}

async function installAndUse(t: TestContext, source: string[]): Promise<void> {
  const folder = await scratchFolder(t);
  await run(folder, ["cargo", "install", "--locked", "--root", folder, ...TARGET, ...source]);
  await installPackage(folder);
  const index = ["--index", "node_modules/nextcall/site/index"];

  await writeFile(join(folder, "Demo.java"), inMethod("file.$0"));
  assert.match(
    await run(folder, ["bin/nextcall", "recommend", "Demo.java", "--json", ...index]),
    /java\.io\.File#exists/,
  );
  await run(folder, ["bin/nextcall", "site", "--out", "site", ...index]);
  await openPlayground(t, { folder: join(folder, "site") });
}
