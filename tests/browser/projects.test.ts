// The user's own files: opening, saving, autosave and links.

import assert from "node:assert/strict";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { inMethod, openPlayground, scratchFolder, User } from "./support/user.ts";

const SHOP = "public class Shop {\n    public int countCafés() { return 1; }\n}\n";
const MARKUP = '</script><img src=x onerror="document.title=1">';

async function open(user: User, files: Record<string, Uint8Array | string>): Promise<void> {
  const chooser = user.page.waitForEvent("filechooser");
  await user.chooseFromMenu(/^Open files/);
  const chosen = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
  await (await chooser).setFiles(chosen);
}

async function save(user: User): Promise<Buffer> {
  const download = user.page.waitForEvent("download");
  await user.press("Save");
  return readFile(await (await download).path());
}

async function share(user: User): Promise<string> {
  await user.press("Share");
  await user.press("Copy");
  const link = await user.page.getByLabel("Link").inputValue();
  await user.press("Close");
  return link;
}

test("a zip is a project whose files know each other, and is saved as it came", async (t) => {
  const user = await openPlayground(t);
  const files = {
    "src/Main.java": strToU8("\uFEFF// crème\r\nclass Main {}\r\n"),
    "src/Shop.java": new Uint8Array(Buffer.from(`\uFEFF${SHOP}`, "utf16le")),
  };
  await open(user, { "shop.zip": zipSync({ ...files, "notes.txt": strToU8("no Java") }) });
  await user.seesText("// crème\nclass Main {}\n");
  await user.write("// brûlée\nclass Main { void run(Shop shop) { shop.$0 } }\n");
  await user.seesCall("Shop#countCafés");

  assert.deepEqual(
    { ...unzipSync(new Uint8Array(await save(user))) },
    {
      ...files,
      "src/Main.java": strToU8("\uFEFF// brûlée\r\nclass Main { void run(Shop shop) { shop. } }\r\n"),
    },
  );
});

test("a folder opens, chosen or dropped", async (t) => {
  const user = await openPlayground(t);
  const folder = await scratchFolder(t);
  await mkdir(join(folder, "deep/er"), { recursive: true });
  await writeFile(join(folder, "deep/er/Shop.java"), SHOP);
  const chooser = user.page.waitForEvent("filechooser");
  await user.chooseFromMenu(/^Open a folder/);
  await (await chooser).setFiles(folder);
  await user.seesText(SHOP);

  await user.chooseFromMenu(/^New project/);
  await user.seesText(/class Main/);
  const devtools = await user.page.context().newCDPSession(user.page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await user.seesText(SHOP);
});

test("a file that cannot be read is named, and the text stays", async (t) => {
  const user = await openPlayground(t);
  const before = await user.text();
  await open(user, { "Huge.java": " ".repeat(2 * 1024 * 1024 + 1) });
  await user.seesAlert(/Huge\.java .* 2 MB/);
  await open(user, { "broken.zip": "not a zip" });
  await user.seesAlert(/Cannot open broken\.zip/);
  await open(user, { "Shop.java": Buffer.from(SHOP, "latin1") });
  await user.seesAlert(/Shop\.java .* not UTF-8/);
  await user.seesText(before);

  await user.press("Settings");
  await user.page.getByLabel("Read files as").selectOption("windows-1252");
  await user.press("Close");
  await open(user, { "Shop.java": Buffer.from(SHOP, "latin1") });
  await user.seesText(SHOP);
  assert.deepEqual(await save(user), Buffer.from(SHOP, "latin1"));
});

test("files are added, renamed and deleted, and each keeps its own history", async (t) => {
  const user = await openPlayground(t);
  const name = async (action: string, path: string): Promise<void> => {
    await user.press(action);
    await user.page.getByLabel("File name").fill(path);
    await user.page.keyboard.press("Enter");
  };
  await user.write("// first");
  await name("New file", "Store");
  await user.seesText(/class Store/);
  await user.write(SHOP);
  await name("Rename file", "Shop.java");
  await user.showTab("Orders.java");
  await user.editor.press("ControlOrMeta+z");
  await user.seesText(/^(?!\/\/ first)/);

  user.page.once("dialog", (question) => void question.accept());
  await user.press("Delete file");
  await user.seesText(SHOP);
  await user.page.reload();
  await user.seesText(SHOP);
  assert.deepEqual(await user.page.getByRole("tablist", { name: "Files" }).getByRole("tab").allTextContents(), [
    "Shop.java",
  ]);
});

test("work survives a reload, a second tab and a look at a sample", async (t) => {
  const first = await openPlayground(t);
  await first.write("// one");
  await first.page.reload();
  await first.seesText("// one");

  const second = new User(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  await second.seesText("// one");
  await second.type(" two");
  await first.seesText("// one two");

  await second.chooseFromMenu(/^Count words/);
  await second.type("merge");
  await first.page.reload();
  await first.seesText("// one two");
  await second.page.reload();
  await second.seesText(/counts\.merge/);
});

test("a link holds the code, and opening one overwrites nothing", async (t) => {
  const author = await openPlayground(t);
  await author.write(inMethod("file.$0"));
  const { hash } = new URL(await share(author));

  const reader = await openPlayground(t);
  await reader.write("// my own work");
  await reader.page.goto(reader.page.url() + hash);
  await reader.seesCall("java.io.File#exists");
  await reader.editor.pressSequentially("edited");
  await reader.page.reload();
  await reader.seesText(/file\.edited/);

  await reader.press(/^Open a sample/);
  await reader.page.locator(".menu .row .item").nth(1).click();
  await reader.seesText("// my own work");

  await reader.page.goto(reader.page.url() + hash.slice(0, 40));
  await reader.seesAlert(/link is cut short/);
  await reader.seesText("// my own work");
});

test("markup in code, file names and links stays text", async (t) => {
  const user = await openPlayground(t);
  const name = "<img src=x onerror=alert(1)>.java";
  await open(user, { [name]: `// ${MARKUP}` });
  await user.seesText(`// ${MARKUP}`);
  const link = await share(user);
  await user.page.goto("about:blank");
  await user.page.goto(link);
  await user.seesText(`// ${MARKUP}`);
  await user.showTab(name);
  assert.equal(await user.page.locator("img[src=x]").count(), 0);
});
