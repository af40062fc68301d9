// The playground for someone with a screen reader, only a keyboard, or a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inMethod, openPlayground } from "./support/user.ts";

const screens = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

for (const [name, screen] of Object.entries(screens)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`axe finds nothing serious on a ${colorScheme} ${name}, and nothing overflows`, async (t) => {
      const user = await openPlayground(t, {}, { ...screen, colorScheme });
      await user.write(inMethod("names.add(file.getName());\n        $0"));
      await user.type("names.");
      await user.options.first().waitFor();
      await user.meetsNoBarrier();

      await user.page.keyboard.press("Escape");
      await user.showTab("Examples");
      await user.examples.first().waitFor();
      await user.meetsNoBarrier();
      await user.showTab("Tokens");
      await user.press("Complete this method");
      await user.page.getByText("It is not real code").waitFor();
      await user.meetsNoBarrier();
      await user.showTab("Why");
      await user.page.getByRole("table").waitFor();
      await user.meetsNoBarrier();
      for (const opener of ["Settings", "Share", "Classroom", /^Open a sample/]) {
        await user.press(opener);
        await user.page.locator("dialog, :popover-open").waitFor();
        await user.meetsNoBarrier();
        await user.page.keyboard.press("Escape");
      }
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
    });
  }
}

test("the keyboard alone leaves the editor and inserts a call from the panel", async (t) => {
  const user = await openPlayground(t);
  await user.write(inMethod("file.$0"));
  await user.seesCall("java.io.File#exists");
  const second = await user.calls.nth(1).locator("code").innerText();
  for (const key of ["Escape", "Tab", "ArrowDown", "Enter"]) await user.page.keyboard.press(key);
  await user.seesText(inMethod(`file.${second}`));
});

test("a chosen theme wins over the system's, and is remembered", async (t) => {
  const user = await openPlayground(t, {}, { colorScheme: "light" });
  await user.press("Settings");
  await user.page.getByLabel("Theme").selectOption("Dark");
  await user.page.reload();
  await user.page.getByText("Does not run Java").waitFor();
  assert.equal(await user.editor.evaluate((editor) => getComputedStyle(editor).colorScheme), "dark");
});
