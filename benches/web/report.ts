// The scenes that `benches/speed` wrote, and the rows of the tables.

import { readFile } from "node:fs/promises";
import { CHECKOUT } from "../../tests/browser/support/server.ts";

export interface Scene {
  name: string;
  text: string;
  others: [path: string, text: string][];
  /** Where the name of a call after a dot starts, and that name. */
  calls: [at: number, name: string][];
}

async function written<Value>(name: string): Promise<Value> {
  return JSON.parse(await readFile(`${CHECKOUT}/target/bench/${name}.json`, "utf8")) as Value;
}

export const scenes = await written<[Scene, Scene, ...Scene[]]>("scenes");
/** The median time of each scene in the Rust library. */
export const native = await written<number[]>("native");

export function row(work: string, figure: string): void {
  console.log(`| ${work} | ${figure} |`);
}

export function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.floor(share * times.length)] ?? NaN;
}

export function spread(times: number[]): string {
  return `${percentile(times, 0.5).toFixed(1)} ms, p95 ${percentile(times, 0.95).toFixed(1)} ms`;
}

export function megabytes(...sizes: number[]): string {
  return `${(sizes.reduce((sum, size) => sum + size, 0) / 1e6).toFixed(2)} MB`;
}
