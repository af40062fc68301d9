// The playground, from a server that compresses nothing: the way to the first list, and from a key to its list.

import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import type { Browser, Page } from "playwright-core";
import { serve, SITE } from "../../tests/browser/support/server.ts";
import { megabytes, row, scenes, spread } from "./report.ts";

const NETWORK = { offline: false, latency: 20, downloadThroughput: 20e6 / 8, uploadThroughput: -1 };

export async function loading(browser: Browser): Promise<void> {
  const server = await serve({ tamper: (_, { headers }) => (headers["cache-control"] = "max-age=600") });
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  const time = await timeToList(page, server.url);
  const transfers = (): Promise<{ end: number; size: number }[]> =>
    page.evaluate(() =>
      performance
        .getEntries()
        .flatMap((entry) =>
          entry instanceof PerformanceResourceTiming ? { end: entry.responseEnd, size: entry.transferSize } : [],
        ),
    );
  row(
    "Transferred before the first list",
    megabytes(...(await transfers()).flatMap(({ end, size }) => (end < time ? size : []))),
  );
  row("Opening to the first list, empty cache, 20 Mbit/s and 20 ms", `${time.toFixed(0)} ms`);
  await page.getByRole("figure").first().waitFor();
  await page.getByRole("tab", { name: "Tokens" }).click();
  await page.locator(".tokens li").first().waitFor();
  const large = server.log.filter(
    ({ path, bytes }) => path.includes("tokens") || (path.endsWith(".bin") && bytes > 5e5),
  );
  row("The token model and its counts, afterwards", megabytes(...large.map(({ bytes }) => bytes)));
  const cached = [];
  for (let opening = 0; opening < 21; opening++) {
    await page.goto("about:blank");
    cached.push(await timeToList(page, server.url));
    await page.waitForLoadState("networkidle");
  }
  row("Opening to the first list, from the cache", spread(cached));
  const files = await Promise.all((await readdir(`${SITE}/index`)).map((name) => stat(join(SITE, "index", name))));
  row("The whole index", `${megabytes(...files.map(({ size }) => size))} in ${files.length} files`);
  server.close();
}

export async function timeToList(page: Page, address: string): Promise<number> {
  await page.goto(address, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector(".calls li") && performance.now());
  return Number(await shown.jsonValue());
}

/** Types the starts of some of the scene's calls again, each on a new line above the real one. */
export async function typing(browser: Browser): Promise<void> {
  const { name, text, others, calls } = scenes[1];
  const server = await serve();
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  await timeToList(page, server.url);
  const files = [["0pen.java", text] as const, ...others].map(([path, text]) => [path, strToU8(text)] as const);
  const buffer = Buffer.from(zipSync(Object.fromEntries(files)));
  await page.locator("input[accept]").setInputFiles({ name: "project.zip", mimeType: "", buffer });
  await page.getByRole("combobox", { name: "Files" }).waitFor();
  await page.locator(".cm-content").focus();

  const statements = calls.flatMap(([at]) => {
    const [, receiver] = /[;{}]\s*\n[^\n]*?(?<![\w.])(\w+\.)$/.exec(text.slice(Math.max(0, at - 200), at)) ?? [];
    return receiver ? { line: text.slice(0, at).split("\n").length, keys: receiver + text.slice(at, at + 3) } : [];
  });
  const times = [];
  for (const pass of ["cold", "warm"]) {
    const longTasks = await page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: "longtask",
      });
      return durations;
    });
    await page.keyboard.press("ControlOrMeta+Home");
    let at = 1;
    for (const { line, keys } of statements.slice(0, 10)) {
      for (; at < line - 1; at++) await page.keyboard.press("ArrowDown");
      for (const key of ["End", "Enter"]) await page.keyboard.press(key);
      await page.waitForTimeout(600);
      for (const key of keys) times.push(...(await timeKey(page, key)).filter(() => pass === "warm"));
      for (const key of ["Escape", "ControlOrMeta+Shift+k", "ArrowUp"]) await page.keyboard.press(key);
    }
    if (pass === "cold") continue;
    row(`Key to the list in the document: ${name}, ${times.length} keys`, spread(times));
    row("Tasks over 50 ms on the main thread meanwhile", `${(await longTasks.jsonValue()).length}`);
  }
  server.close();
}

/** From the key's event to its list in the document. Empty if the key opens no list. */
async function timeKey(page: Page, key: string): Promise<number[]> {
  const timing = await page.evaluateHandle(() => {
    const root = document.querySelector(".editor")?.shadowRoot as ShadowRoot;
    const done = new Promise<number>((resolve) => {
      let pressed = NaN;
      addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
      const observer = new MutationObserver((changes) => {
        const list = root.querySelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
        if (!pressed || !list || !changes.some(({ target }) => target.contains(list) || list.contains(target))) return;
        observer.disconnect();
        resolve(performance.now() - pressed);
      });
      observer.observe(root, { subtree: true, childList: true });
      setTimeout(resolve, 300, NaN);
    });
    return { done };
  });
  await page.keyboard.press(key);
  const elapsed = await timing.evaluate(({ done }) => done);
  await page.waitForTimeout(80);
  return Number.isNaN(elapsed) ? [] : [elapsed];
}
