// Measures the built site in Chromium: the way to the first list, and the time from a key to its list.

import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import type { Page } from "playwright-core";
import { launchChromium } from "./support/browsers.js";
import { serve, SITE } from "./support/server.js";

const STATEMENTS = [
  "names.stream",
  "counts.getOrDefault",
  "text.append",
  "Files.readAllLines",
  "file.getFileName",
  "other.step7",
];
const PASSES = 4;

const [server, browser] = await Promise.all([serve(), launchChromium()]);
const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
const rows: [string, string][] = [];

await firstList();
await keystrokes();
const files = await Promise.all((await readdir(`${SITE}/index`)).map((name) => stat(join(SITE, "index", name))));
rows.push(["Index", `${megabytes(files.map(({ size }) => size))} in ${files.length} files`]);
await browser.close();
server.close();
console.log(
  `\n| In Chromium ${browser.version()} | |\n|---|---|\n${rows.map((row) => `| ${row.join(" | ")} |`).join("\n")}`,
);

async function firstList(): Promise<void> {
  await page.goto(server.url, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector(".calls li") && performance.now());
  const time = Number(await shown.jsonValue());
  const loaded = await page.evaluate(
    (time) =>
      performance
        .getEntries()
        .flatMap((entry) => (entry instanceof PerformanceResourceTiming && entry.startTime < time ? entry : []))
        .map(({ name, transferSize }) => ({ name, transferSize })),
    time,
  );
  const size = (pattern: RegExp): string =>
    megabytes(loaded.filter(({ name }) => pattern.test(name)).map(({ transferSize }) => transferSize));
  rows.push(
    ["Transferred before the first list, from a server that compresses nothing", size(/./)],
    ["… of which scripts, wasm and index", [/\.js$/, /\.gz$/, /\.bin$/].map(size).join(", ")],
    ["Time to the first list, on loopback", `${time.toFixed(0)} ms`],
  );
}

async function keystrokes(): Promise<void> {
  const sources = Array.from(
    { length: 200 },
    (_, n) => [`Part${n}.java`, strToU8(javaClass(n, n === 0 ? 100 : 12))] as const,
  );
  const buffer = Buffer.from(zipSync(Object.fromEntries(sources)));
  await page.locator("input[accept]").setInputFiles({ name: "parts.zip", mimeType: "", buffer });
  await page.getByText("class Part0").waitFor();
  await page.locator(".cm-content").press("ControlOrMeta+End");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "End"]) await page.keyboard.press(key);

  const [toList, inEngine]: [number[], number[]] = [[], []];
  for (let pass = 0; pass <= PASSES; pass++) {
    for (const statement of STATEMENTS) {
      for (const key of statement) {
        const [list, engine] = await timeKey(page, key);
        // The first pass fetches the shards, and reads the project.
        if (pass === 0 || list === undefined || engine === undefined) continue;
        toList.push(list);
        inEngine.push(engine);
      }
      await page.keyboard.press("Shift+Home");
      await page.keyboard.press("Delete");
    }
  }
  const where = `1,000-line file in a 200-file project, ${toList.length} keys, median and p95`;
  rows.push([`Key to list: ${where}`, percentiles(toList)], ["… of which in the engine", percentiles(inEngine)]);
}

/** From the key's event to its list in the document, and the engine's share. Empty if the key opens no list. */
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
      setTimeout(resolve, 1500, NaN);
    });
    return { done };
  });
  await page.keyboard.press(key);
  const elapsed = await timing.evaluate(({ done }) => done);
  await page.waitForTimeout(40);
  const engine = /in ([\d.]+) ms/.exec(await page.locator(".status").innerText())?.[1];
  return Number.isNaN(elapsed) ? [] : [elapsed, Number(engine)];
}

/** A class of ten-line methods, the last of which ends in a blank line. */
function javaClass(number: number, methods: number): string {
  const method = (
    step: number,
  ): string => `    String step${step}(Path file, Part${(number + step + 1) % 200} other) throws Exception {
        List<String> names = Files.readAllLines(file);
        Map<String, Integer> counts = new HashMap<>();
        StringBuilder text = new StringBuilder(other.step${step % 12}(file, null));
        for (String name : names) {
            counts.merge(name.trim().toLowerCase(), ${step}, Integer::sum);
        }
        counts.forEach((name, count) -> text.append(name).append(count));
        ${step === methods - 1 ? "" : "return text.toString();"}
    }\n`;
  const body = Array.from({ length: methods }, (_, step) => method(step)).join("");
  return `import java.nio.file.*;\nimport java.util.*;\n\nclass Part${number} {\n${body}}\n`;
}

function percentiles(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  return [0.5, 0.95].map((share) => `${sorted[Math.floor(share * sorted.length)]?.toFixed(1)} ms`).join(", ");
}

function megabytes(sizes: number[]): string {
  return `${(sizes.reduce((sum, size) => sum + size, 0) / 1e6).toFixed(2)} MB`;
}
