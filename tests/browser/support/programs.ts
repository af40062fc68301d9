// Runs other programs, and installs the npm package as a user would.

import { execFile, type ExecFileOptions } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "./server.ts";

export const NEXTCALL = join(CHECKOUT, "target/release/nextcall");

/** Returns the standard output. A failure throws, with all that the program wrote. */
export async function run(cwd: string, command: string[], options: ExecFileOptions = {}): Promise<string> {
  const [program = "", ...parameters] = command;
  const settings = { cwd, maxBuffer: 256e6, ...options, encoding: "utf8" } as const;
  return (await promisify(execFile)(program, parameters, settings)).stdout;
}

export async function installPackage(folder: string): Promise<void> {
  await writeFile(join(folder, "package.json"), '{ "type": "module" }');
  const tarball = await run(folder, ["npm", "pack", "--silent", join(CHECKOUT, "target/test-package")]);
  await run(folder, ["npm", "install", "--prefer-offline", "--no-audit", `./${tarball.trim()}`]);
}
