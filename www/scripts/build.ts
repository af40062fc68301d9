// Bundles the page into `target/page`, or the npm package's library into a folder. The wasm binding must be there.

import { appendFile, copyFile, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type InlineConfig, mergeConfig, type Rolldown } from "vite";

const www = resolve(import.meta.dirname, "..");
const generated = `${www}/generated`;
const page = resolve(www, "../target/page");

const [what, folder] = process.argv.slice(2);
if (what === "page") await buildPage();
else if (what === "library" && folder) await buildLibrary(resolve(folder));
else throw new Error("Usage: build.ts page | build.ts library FOLDER");

async function buildPage(): Promise<void> {
  // Plain static servers compress nothing, so the module travels zipped.
  await writeFile(
    `${generated}/engine.wasm.gz`,
    gzipSync(await readFile(`${generated}/nextcall_bg.wasm`), { level: 9 }),
  );
  await classicScript("engine/worker.ts", generated, "worker.js");

  const chunks = await bundle({
    root: `${www}/playground`,
    build: {
      outDir: page,
      emptyOutDir: true,
      license: { fileName: "THIRD-PARTY.txt" },
      // An inlined picture would need a looser content security policy.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: { playground: `${www}/playground/index.html`, embed: `${www}/embed/embed.tsx` },
        preserveEntrySignatures: "exports-only",
        output: { hashCharacters: "hex", chunkFileNames: "assets/part-[hash].js" },
      },
    },
  });
  await appendFile(`${page}/THIRD-PARTY.txt`, `\n${await readFile(`${generated}/crates.txt`, "utf8")}`);

  const embed = chunks.find((chunk) => chunk.type === "chunk" && chunk.name === "embed")?.fileName;
  await classicScript("embed/loader.ts", page, "nextcall.js", { EMBED_SCRIPT: JSON.stringify(`./${embed}`) });
  await classicScript("playground/service-worker.ts", page, "service-worker.js");
  await writeFile(`${page}/classroom-template.html`, await classroomTemplate());
}

/** One page with its styles, script, wasm module and their licences inside. */
async function classroomTemplate(): Promise<string> {
  const inOnePiece = async (entry: string): Promise<string> => {
    const rolldownOptions = { input: `${www}/${entry}`, output: { codeSplitting: entry.endsWith(".css") } };
    const build = { write: false, assetsInlineLimit: Infinity, modulePreload: false, rolldownOptions };
    const files = await bundle({ build });
    return files.map((file) => (file.type === "chunk" ? file.code : String(file.source))).join("");
  };
  const script = (await inOnePiece("classroom/main.tsx")).replace(/<(?=!--|\/?script)/gi, "\\x3C");
  const engine = await readFile(`${generated}/engine.wasm.gz`, "base64");
  const licences = (await readFile(`${page}/THIRD-PARTY.txt`, "utf8")).replaceAll("<", "‹");
  const parts: Record<string, string> = {
    style: `<style>${await inOnePiece("playground/playground.css")}</style>`,
    program: `<script type="text/plain" data-file="engine">${engine}</script>
      <script type="text/plain">${licences}</script>
      <script type="module">${script}</script>`,
  };
  const template = await readFile(`${www}/classroom/template.html`, "utf8");
  return template.replace(/<!--(\w+)-->/g, (mark, name: string) => parts[name] ?? mark);
}

async function buildLibrary(outDir: string): Promise<void> {
  const entry = ["browser", "node", "codemirror"].map((name) => `${www}/library/${name}.ts`);
  await bundle({
    build: {
      outDir,
      emptyOutDir: true,
      minify: false,
      lib: { entry, formats: ["es"] },
      rolldownOptions: { external: /^(node:|@codemirror\/)/ },
    },
  });
  await copyFile(`${generated}/engine.wasm.gz`, `${outDir}/engine.wasm.gz`);
  for (const name of ["tokens.bin", "tokens-gate.bin"]) await copyFile(`${www}/../models/${name}`, `${outDir}/${name}`);
}

async function classicScript(entry: string, outDir: string, name: string, define = {}): Promise<void> {
  const lib = { entry: `${www}/${entry}`, formats: ["iife" as const], name: "nextcall", fileName: () => name };
  // The loader's `import()` is of an address, and needs none of Vite's preloading.
  await bundle({ define, build: { outDir, emptyOutDir: false, modulePreload: false, lib } });
}

async function bundle(config: InlineConfig): Promise<Rolldown.RolldownOutput["output"][number][]> {
  const common: InlineConfig = {
    root: www,
    base: "./",
    configFile: false,
    logLevel: "warn",
    build: {
      target: ["chrome123", "firefox128", "safari17.5"],
      reportCompressedSize: false,
      chunkSizeWarningLimit: 600,
    },
  };
  const built = await build(mergeConfig(common, config));
  return [built].flat().flatMap((result) => ("output" in result ? result.output : []));
}
