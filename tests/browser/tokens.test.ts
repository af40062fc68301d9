// The token model in the playground: grey text, the next tokens and generated methods.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, inMethod, openPlayground, type User } from "./support/user.ts";

const BOX = `class Box {
    int width, height, depth, weight;
    Box(int width, int height, int depth, int weight) {
        this.width = width;
        this.depth = depth;
        this.weight = weight;
        this.height$0
    }
}`;

function grey(user: User): Locator {
  return user.editor.locator(".nextcall-grey");
}

async function seesGrey(user: User, text: string): Promise<void> {
  await eventually(async () => {
    assert.equal(await grey(user).getAttribute("data-text"), text);
  });
}

test("Tab accepts grey text while it is in sight, and only then", async (t) => {
  const user = await openPlayground(t);
  await user.write(BOX);
  await user.type(" =");
  await seesGrey(user, " height;");
  await user.seesText(BOX.replace("$0", " ="));
  await user.type(" ");
  await seesGrey(user, "height;");
  await user.page.keyboard.press("Tab");
  await user.seesText(BOX.replace("$0", " = height;"));

  await user.page.keyboard.press("ControlOrMeta+z");
  await seesGrey(user, "height;");
  await user.page.keyboard.press("Escape");
  await grey(user).waitFor({ state: "detached" });
  await user.page.keyboard.press("Tab");
  assert.equal(await user.text(), BOX.replace("$0", " = "));
});

test("grey text brings the imports of its line", async (t) => {
  const user = await openPlayground(t);
  const method = (name: string, rest: string): string => `  void ${name}() {\n    Instant start = ${rest}\n  }\n`;
  const earlier = ["a", "b", "c", "d"].map((name) => method(name, "Instant.now();")).join("");
  await user.write(`class Clock {\n${earlier}${method("e", "$0")}}\n`);
  await seesGrey(user, "Instant.now();");
  await user.page.keyboard.press("Tab");
  await user.seesText(`import java.time.Instant;\n\nclass Clock {\n${earlier}${method("e", "Instant.now();")}}\n`);
});

test("the model loads after the first list, and its failure costs no call", async (t) => {
  let isBroken = true;
  const paths: string[] = [];
  const user = await openPlayground(t, {
    tamper: (path, reply) => {
      paths.push(path);
      if (isBroken && path.includes("/tokens-")) reply.status = 503;
    },
  });
  await user.showTab("Tokens");
  await user.page
    .getByRole("tabpanel")
    .getByText(/tokens-.* 503/)
    .waitFor();
  assert.ok(paths.findIndex((path) => path.includes("/tokens-")) > paths.indexOf("/index/index.bin") + 10);
  await user.write(inMethod("file.$0"));
  await user.seesCall("java.io.File#exists");
  assert.equal(await user.alert.count(), 0);

  isBroken = false;
  await user.type("exi");
  await user.page.keyboard.press("Escape");
  await user.page
    .getByRole("list", { name: "Next tokens" })
    .getByRole("button", { name: /^exists \d+%/ })
    .click();
  await user.seesText(inMethod("file.exists"));
});

test("a generated method is labelled, can be drawn again, and goes in with balanced braces", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("$0"));
  await user.showTab("Tokens");
  await user.seesCall("java.io.File#exists");
  await user.press("Complete this method");
  const generated = user.examples.filter({ hasText: "It is not real code" }).locator("pre");
  const first = await generated.innerText();
  assert.match(first, /^void run\(List<String> names, File file\) throws Exception \{\n/);
  await eventually(async () => {
    await user.press("Try another");
    assert.notEqual(await generated.innerText(), first);
    assert.equal(await user.page.getByText("unfinished").count(), 0);
  });
  const line = (await generated.innerText()).split("\n")[1] ?? "";
  await user.press("Insert");
  const text = await user.text();
  assert.ok(text.includes(`\n    ${line}\n`), text);
  assert.equal(text.split("{").length, text.split("}").length);
});

test("Clone-Advisor fills the one list of examples", async (t) => {
  const user = await openPlayground(t);
  await user.write("void copy(InputStream in, OutputStream out) throws IOException {\n$0");
  await user.examples.filter({ hasText: "putStream" }).first().waitFor();
  const best = await user.examples.allTextContents();
  await user.press("Settings");
  await user.page.getByLabel("Find examples by").selectOption("Clone-Advisor");
  await user.page.keyboard.press("Escape");
  await eventually(async () => {
    const advised = await user.examples.allTextContents();
    assert.ok(advised.length >= 3);
    assert.notDeepEqual(advised, best);
  });
});
