// Times the npm package in Node and Chromium, the playground, and a classroom file. `benches/speed` must have run.
// Name parts to run only those: `node benches/web/main.ts package page`.

import { launchChromium } from "../../tests/browser/support/browsers.ts";
import { classroom } from "./classroom.ts";
import { inChromium, inNode } from "./package.ts";
import { loading, typing } from "./page.ts";

const parts = { node: inNode, package: inChromium, loading, page: typing, classroom };
const named = process.argv.slice(2);

for (const [name, run] of Object.entries(parts).filter(([name]) => named.length === 0 || named.includes(name))) {
  const browser = await launchChromium();
  console.log(`\n| ${name} (Node ${process.versions.node}, Chromium ${browser.version()}) | |\n|---|---|`);
  await run(browser).finally(() => browser.close());
}
