// The playground's main path: typing, accepting, and reading the panels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, host, inMethod, openPlayground, User, visit } from "./support/user.ts";

test("a user types Java, accepts a suggestion and sees an example with its licence", async (t) => {
  const server = await host(t);
  const page = await visit(t, "about:blank");
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.goto(server.url);
  const user = new User(page);

  await user.write(inMethod("StringBuilder secretName = new StringBuilder();\n        $0"));
  await user.type("secretName.app");
  await user.accept("append");
  await user.seesText(/secretName\.append\(/);

  const example = user.examples.first();
  await example.locator("mark").first().waitFor();
  assert.match(await example.locator(".license").innerText(), /^(Apache|MIT|BSD)/);
  assert.match(await example.locator(".path").innerText(), /\.java:\d+$/);
  await user.press("Notices");
  await page.getByRole("dialog").getByText("Apache").waitFor();

  const own = new RegExp(`^GET (blob:)?${server.url}[\\w./-]*$`);
  assert.deepEqual(
    requests.filter((request) => !own.test(request) || request.includes("secret")),
    [],
  );
  assert.deepEqual(
    server.log.filter(({ status }) => status !== 200),
    [],
  );
});

test("the list keeps the engine's order, and tells of the chosen call", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("$0"));
  await user.type("names.");
  await user.seesCall("java.util.List#add");
  await eventually(async () => {
    const members = (await user.apis()).map((api) => api?.split("#")[1]);
    assert.deepEqual(await user.options.locator(".cm-completionLabel").allTextContents(), members);
  });

  await user.type("addAl");
  const information = user.page.locator(".cm-completionInfo", { hasText: "addAll(" });
  assert.match((await information.getByRole("link").getAttribute("href")) ?? "", /^https:.*java\/util\/List\.html/);
});

test("a call and its import are one step of the history", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("$0"));
  await user.type("Object reader = new BufferedRea");
  const before = await user.text();
  await user.accept("BufferedReader");
  await user.seesText(/import java\.io\.BufferedReader;\n[^]*reader = new BufferedReader\(/);
  await user.page.keyboard.press("ControlOrMeta+z");
  await user.seesText(before);
});

test("Tab walks through what a call leaves open", async (t) => {
  const user = await openPlayground(t);
  await user.write("class Demo {\n    void run(java.util.Map<Long, Long> map) {\n        $0\n    }\n}");
  await user.type("map.pu");
  await user.accept("put");
  await user.type("1L");
  await user.page.keyboard.press("Tab");
  await user.type("2L");
  await user.seesText(/map\.put\(1L, 2L\)/);
});

test("a variable is completed before any call", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("Object all = $0"));
  await user.type("nam");
  await user.options.first().getByText("names", { exact: true }).waitFor();
  await user.accept("names");
  await user.seesText(inMethod("Object all = names"));
});

test("Enter after a keyword breaks the line", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("var first = names.stream().findFirst();\n        if (first.isEmpty()) return; $0"));
  await user.type("else");
  await user.page.waitForTimeout(1000);
  await user.page.keyboard.press("Enter");
  await user.seesText(/else\n/);
});

test("a call from the panel lands at the cursor, after emoji too", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod('String face = "🙂🙂é"; names.isEm$0'));
  await user.seesCall("java.util.List#isEmpty");
  await user.calls.getByRole("button", { name: /isEmpty\(\)/ }).click();
  await user.seesText(/"🙂🙂é"; names\.isEmpty\(\)/);
});

test("the list comes when an input method has finished composing", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("names.$0"));
  const devtools = await user.page.context().newCDPSession(user.page);
  await devtools.send("Input.imeSetComposition", { text: "ｓｉ", selectionStart: 2, selectionEnd: 2 });
  await devtools.send("Input.insertText", { text: "si" });
  await user.accept("size");
  await user.seesText(/names\.size\(\)/);
});

test("one bracket too many, or new syntax, still gets an answer", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("if (names.isEmpty())) { }\n        file.$0"));
  await user.seesCall("java.io.File#exists");
  await user.write(inMethod("switch (names) { case Runnable _, Thread _ -> { } default -> { } }\n        names.$0"));
  await user.seesCall("java.util.List#add");
});

test("cyclic supertypes and imports end", async (t) => {
  const user = await openPlayground(t);
  await user.write(
    `import static A.*;\nclass A extends B {}\nclass B extends A { void run(String s) { other(); s.$0 } }`,
  );
  await user.seesCall("java.lang.String#length");
});

test("the ranker, N and the Java release can be set", async (t) => {
  const user = await openPlayground(t);
  const set = async (label: string, value: string): Promise<void> => {
    await user.press("Settings");
    const control = user.page.getByRole("dialog").getByLabel(label);
    await (/^\d+$/.test(value) ? control.fill(value) : control.selectOption(value));
    await user.press("Close");
  };
  const best = await user.apis();
  await set("Ranker", "FOCUS");
  await eventually(async () => {
    assert.notDeepEqual(await user.apis(), best);
  });
  await set("Ranker", "Best");
  await set("Calls to list", "3");
  await eventually(async () => {
    assert.deepEqual(await user.apis(), best.slice(0, 3));
  });

  await user.write(inMethod('"text".is$0'));
  await user.seesCall("java.lang.String#isBlank");
  await set("Java release", "Java 8");
  await eventually(async () => {
    const apis = await user.apis();
    assert.ok(apis.includes("java.lang.String#isEmpty") && !apis.includes("java.lang.String#isBlank"));
  });
});

test("a deprecated call is marked", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("new java.util.Date().getYe$0"));
  await user.calls.filter({ hasText: "getYear" }).getByText("deprecated").waitFor();
});

test("examples can be looked up by name", async (t) => {
  const user = await openPlayground(t);
  await user.page.getByLabel("Look up an API").fill("java.util.Map#put");
  await user.examples.locator('mark[title="java.util.Map#put"]').first().waitFor();
});

test("the why panel shows what was resolved, and the rating matrix", async (t) => {
  const user = await openPlayground(t);
  await user.write(
    inMethod("StringBuilder text = new StringBuilder();\n        text.append(names.size());\n        text.$0"),
  );
  await user.showTab("Why");
  await user.page.getByRole("definition").getByText("java.lang.StringBuilder", { exact: true }).waitFor();
  const row = user.page
    .getByRole("table", { name: "Rating matrix" })
    .getByRole("row", { name: "StringBuilder.append" });
  assert.equal(await row.getByRole("cell").first().textContent(), "1");
  await user.page.getByRole("heading", { name: "Nearest projects" }).waitFor();
});
