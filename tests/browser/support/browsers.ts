// Finds and starts the browsers that are installed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** A name for loopback that browsers do not trust, as they do not trust a plain-HTTP host on a school's network. */
export const INSECURE_HOST = "classroom.test";

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    // No other name resolves, so nothing that a test opens can leave the machine.
    args: [
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      "--no-proxy-server",
    ],
  });
}

export function findFirefox(): string {
  return find("FIREFOX", ["firefox-esr", "firefox"]);
}

function find(variable: string, names: string[]): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`None of ${names.join(", ")} is on the PATH, and ${variable} is not set.`);
  return found;
}
