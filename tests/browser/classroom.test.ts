// A teacher makes a classroom file, and students use it with no network.

import assert from "node:assert/strict";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { NEXTCALL, run } from "./support/programs.ts";
import { SITE } from "./support/server.ts";
import { inMethod, openPlayground, scratchFolder, User, visit } from "./support/user.ts";

const MARKUP = "</script><img src=x><!--";
const MATERIAL = {
  "week/shop/Till.java": "package shop;\npublic class Till {\n public void ring(int cents) {}\n}",
  "week/Sieve.java": `import java.util.BitSet;\nclass Sieve {\n void crossOut(BitSet primes) {\n  // ${MARKUP}\n  primes.clear();\n  primes.flip(1);\n }\n}`,
  "week/Login.java":
    'class Login {\n void in(java.util.Properties p) {\n  String password = "hunter2-Xy91";\n  p.put("a", password);\n }\n}',
  "week/solutions/Answer.java":
    "class Answer {\n void solve(java.util.BitSet bits) {\n  bits.flip(42);\n  bits.cardinality();\n }\n}",
  "week/.gitignore": "solutions/\n",
};

async function courseFolder(t: TestContext): Promise<string> {
  const folder = await scratchFolder(t);
  for (const [path, text] of Object.entries(MATERIAL)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return folder;
}

/** Opens a file by double-click, in a fresh profile with no network. Anything that it asks for fails the test. */
async function student(t: TestContext, file: string): Promise<User> {
  const page = await visit(t, "about:blank", { offline: true });
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  const { href } = pathToFileURL(file);
  t.after(() => {
    assert.deepEqual(
      asked.filter((url) => url !== href && !/^(blob|data):/.test(url)),
      [],
    );
  });
  await page.goto(href);
  const user = new User(page);
  await user.calls.first().waitFor();
  return user;
}

test("a teacher makes a file in the page, and a student works in it and clears the computer", async (t) => {
  const folder = await courseFolder(t);
  const starter = inMethod(`// ${MARKUP}\n        `);
  const teacher = await openPlayground(t);
  await teacher.write(starter.replace("\n        \n", () => "\n        $0\n"));
  await teacher.type("$0");
  await teacher.press("Classroom");
  const dialog = teacher.page.getByRole("dialog");
  await dialog.getByLabel("Title").fill(MARKUP);
  await dialog.locator("input[type=file]").setInputFiles(join(folder, "week"));
  await dialog.getByText("week: 3 Java files. Answer.java was left out: git ignores it.").waitFor();
  await dialog.getByLabel("Students start with").check();
  await dialog.getByLabel("Java release").selectOption("Java 10");
  await teacher.press("Make the file");
  await dialog.getByText("Left out week/Login.java:2").waitFor();

  const opened = teacher.page.context().waitForEvent("page");
  await dialog.getByRole("link", { name: "View as a student" }).click();
  await new User(await opened).seesText(starter);
  const saving = teacher.page.waitForEvent("download");
  await dialog.getByRole("link", { name: "Save the file" }).click();
  await (await saving).saveAs(join(folder, "course.html"));

  const user = await student(t, join(folder, "course.html"));
  await user.seesText(starter);
  assert.equal(await user.page.title(), MARKUP);
  await user.type("new Till().");
  await user.seesCall("shop.Till#ring");
  await user.write(inMethod('"".is$0'));
  await user.seesCall("java.lang.String#isEmpty");
  assert.ok(!(await user.apis()).includes("java.lang.String#isBlank"));
  await user.page.getByLabel("Look up an API").fill("BitSet.flip");
  await user.examples.filter({ hasText: `// ${MARKUP}` }).waitFor();
  assert.equal(await user.examples.filter({ hasText: "flip(42)" }).count(), 0);
  assert.equal(await user.page.locator("img[src=x]").count(), 0);
  await user.meetsNoBarrier();

  const mine = inMethod("// Müller\n        names.").replaceAll("\n", "\r\n");
  await user.page
    .locator("input[accept]")
    .setInputFiles({ name: "Mine.java", mimeType: "", buffer: Buffer.from(mine) });
  await user.seesText(/Müller/);
  await user.editor.press("ControlOrMeta+Home");
  await user.type(" ");
  const savingWork = user.page.waitForEvent("download");
  await user.press("Save");
  assert.equal(await readFile(await (await savingWork).path(), "utf8"), ` ${mine}`);
  await user.page.reload();
  await user.seesText(/Müller/);

  user.page.once("dialog", (question) => void question.accept());
  await user.press("Clear this computer");
  await user.seesText(starter);
  await user.page.reload();
  await user.seesText(starter);
  await user.press(/^Open a sample/);
  await user.page.getByText("Starter files").waitFor();
  assert.equal(await user.page.getByText("Saved in this browser").count(), 0);
});

test("the command line writes a file with hints only", async (t) => {
  const folder = await courseFolder(t);
  await writeFile(join(folder, "Start.java"), inMethod("java.util.BitSet bits = null;\n bits.clear();\n bits.$0"));
  const options = ["--material", "week", "--starter", "Start.java", "--hints-only"];
  await run(folder, [NEXTCALL, "site", "--index", `${SITE}/index`, "--single-file", "exam.html", ...options]);
  const user = await student(t, join(folder, "exam.html"));
  assert.equal((await user.apis())[0], "java.util.BitSet#flip");
  assert.deepEqual(await user.page.getByRole("tab").allTextContents(), ["Start.java", "Next calls"]);
});

test("a file that was cut short says so", async (t) => {
  const folder = await scratchFolder(t);
  await run(folder, [NEXTCALL, "site", "--index", `${SITE}/index`, "--single-file", "whole.html"]);
  await writeFile(join(folder, "half.html"), (await readFile(join(folder, "whole.html"))).subarray(0, 1e6));
  const page = await visit(t, pathToFileURL(join(folder, "half.html")).href);
  await page.getByText("the file is cut short").waitFor();
});
