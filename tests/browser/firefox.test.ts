// The main paths again, in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, type Page } from "puppeteer-core";
import { findFirefox } from "./support/browsers.ts";
import { block, docsPage, NAMES } from "./support/pages.ts";
import { NEXTCALL, run } from "./support/programs.ts";
import { SITE } from "./support/server.ts";
import { eventually, host, scratchFolder } from "./support/user.ts";

test("the playground, an embedded editor and a classroom file work in Firefox", async (t) => {
  const server = await host(t, { pages: { "/guide/": docsPage(block(NAMES)) } });
  const firefox = await launch({ browser: "firefox", executablePath: findFirefox(), timeout: 120_000 });
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.setViewport({ width: 1280, height: 800 });

  await page.goto(server.url);
  await sees(page, ".calls li", /./);
  await complete(page, "numbers.isE", "isEmpty");
  await sees(page, ".example .license", /^(Apache|MIT|BSD)/);
  await page.reload();
  await sees(page, ".cm-content", /numbers\.isEmpty\(\)/);

  await page.goto(`${server.url}guide/`);
  await page.click("pierce/.start");
  await sees(page, ".calls li", /./);
  await complete(page, "names.isE", "isEmpty");

  const folder = await scratchFolder(t);
  await run(folder, [NEXTCALL, "site", "--index", `${SITE}/index`, "--single-file", "class.html"]);
  await page.goto(pathToFileURL(`${folder}/class.html`).href);
  await sees(page, ".calls li", /./);
  await complete(page, "args[0].isE", "isEmpty");
  await sees(page, ".example .license", /./);
});

async function complete(page: Page, keys: string, member: string): Promise<void> {
  await page.keyboard.type(keys);
  await sees(page, ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li", new RegExp(`^${member}`));
  await pause(200);
  await page.keyboard.press("Enter");
  await sees(page, ".cm-content", new RegExp(`${member}\\(\\)`));
}

function sees(page: Page, selector: string, expected: RegExp): Promise<void> {
  return eventually(async () => {
    assert.match(await page.$eval(`pierce/${selector}`, (element) => element.textContent), expected);
  });
}
