// What a user does to an editor and sees of it, and the set-up that each test shares.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { launchChromium } from "./browsers.ts";
import { type Hosting, serve, type Server } from "./server.ts";

const PATIENCE_MS = 30_000;

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export async function host(t: TestContext, hosting?: Hosting): Promise<Server> {
  const server = await serve(hosting);
  t.after(() => {
    server.close();
  });
  return server;
}

/** A page in a fresh profile. An uncaught error in it fails the test. */
export async function visit(t: TestContext, url: string, options?: BrowserContextOptions): Promise<Page> {
  const context = await (await (browser ??= launchChromium())).newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** The playground, once its first list is there. */
export async function openPlayground(
  t: TestContext,
  hosting?: Hosting,
  options?: BrowserContextOptions,
): Promise<User> {
  const user = new User(await visit(t, (await host(t, hosting)).url, options));
  await user.calls.first().waitFor();
  return user;
}

export async function scratchFolder(t: TestContext): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "nextcall-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

/** Repeats an assertion until it holds. */
export async function eventually(check: () => unknown): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}

export class User {
  readonly page: Page;
  readonly scope: Locator;
  readonly editor: Locator;
  readonly options: Locator;
  readonly calls: Locator;
  readonly examples: Locator;
  readonly alert: Locator;

  constructor(page: Page, scope = page.locator("body")) {
    this.page = page;
    this.scope = scope;
    this.editor = scope.getByRole("textbox", { name: "Java code" });
    this.options = scope.getByRole("listbox", { name: "Completions" }).getByRole("option");
    this.calls = scope.getByRole("list", { name: "Ranked calls" }).getByRole("listitem");
    this.examples = scope.getByRole("figure");
    this.alert = scope.getByRole("alert");
  }

  async text(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  /** The panel's APIs, in order. */
  apis(): Promise<(string | undefined)[]> {
    return this.calls.evaluateAll((rows) => rows.map((row) => row.dataset.api));
  }

  /** Replaces the text, and leaves the cursor at its `$0`. */
  async write(code: string): Promise<void> {
    const [before = "", after = ""] = code.split("$0");
    await this.editor.press("ControlOrMeta+a");
    await this.paste(before + after);
    for (let left = after.length; left > 0; left--) await this.page.keyboard.press("ArrowLeft");
  }

  paste(text: string): Promise<void> {
    return this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  type(keys: string): Promise<void> {
    return this.page.keyboard.type(keys);
  }

  /** Moves down the open list to an entry, and presses Enter. */
  async accept(label: string): Promise<void> {
    const labels = this.scope.locator(
      ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) .cm-completionLabel",
    );
    await labels.getByText(label, { exact: true }).waitFor();
    // The list ignores keys in its first moments, so that a fast Enter is not taken for a choice.
    await pause(200);
    for (let above = (await labels.allTextContents()).indexOf(label); above > 0; above--) {
      await this.page.keyboard.press("ArrowDown");
    }
    await this.page.keyboard.press("Enter");
  }

  press(button: string | RegExp): Promise<void> {
    return this.scope.getByRole("button", { name: button, exact: true }).click();
  }

  showTab(name: string): Promise<void> {
    return this.scope.getByRole("tab", { name, exact: true }).click();
  }

  async chooseFromMenu(item: RegExp): Promise<void> {
    await this.press(/^Open a sample/);
    await this.press(item);
  }

  seesText(expected: RegExp | string): Promise<void> {
    return eventually(async () => {
      if (typeof expected === "string") assert.equal(await this.text(), expected);
      else assert.match(await this.text(), expected);
    });
  }

  seesCall(api: string): Promise<void> {
    return eventually(async () => {
      const apis = await this.apis();
      assert.ok(apis.includes(api), `${api} is not among ${apis.join(" ")}`);
    });
  }

  seesAlert(expected: RegExp): Promise<void> {
    return eventually(async () => {
      assert.match((await this.alert.allTextContents()).join("\n"), expected);
    });
  }

  async meetsNoBarrier(): Promise<void> {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      grave.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
      [],
    );
  }
}

/** Statements in a method that has a list of names and a file. */
export function inMethod(statements: string): string {
  return `import java.io.File;\nimport java.util.List;\n\nclass Demo {\n    void run(List<String> names, File file) throws Exception {\n        ${statements}\n    }\n}\n`;
}
