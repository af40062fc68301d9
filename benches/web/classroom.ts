// A classroom file with the default material, opened from disk.

import { readFile, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { NEXTCALL, run } from "../../tests/browser/support/programs.ts";
import { CHECKOUT, SITE } from "../../tests/browser/support/server.ts";
import { timeToList } from "./page.ts";
import { megabytes, row } from "./report.ts";

export async function classroom(browser: Browser): Promise<void> {
  const file = `${CHECKOUT}/target/bench/classroom.html`;
  await run(CHECKOUT, [NEXTCALL, "site", "--index", `${SITE}/index`, "--single-file", file]);
  row("Size", megabytes((await stat(file)).size));
  const page = await browser.newPage();
  row("Opening to the first list", `${(await timeToList(page, pathToFileURL(file).href)).toFixed(0)} ms`);
  await page.keyboard.type("var text = new StringBuilder();\ntext.append(1);\n", { delay: 40 });
  await page.getByRole("figure").first().waitFor();
  await page.getByRole("tab", { name: "Tokens" }).click();
  await page.locator(".tokens li").first().waitFor();
  if (process.platform !== "linux") return;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peakOf = async ({ id }: { id: number }): Promise<number> =>
    1024 * Number(/VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${id}/status`, "utf8"))?.[1]);
  const peaks = await Promise.all(processInfo.filter(({ type }) => type === "renderer").map(peakOf));
  row("Peak resident memory of its process, after calls, examples and tokens", megabytes(Math.max(...peaks)));
}
