// Serves `dist/` on loopback, on the port in PORT or the first free one from 8000.

import { resolve } from "node:path";
import { preview } from "vite";

const port = process.env.PORT;
const server = await preview({
  root: resolve(import.meta.dirname, "../.."),
  configFile: false,
  appType: "mpa",
  preview: { host: "127.0.0.1", port: Number(port ?? 8000), strictPort: Boolean(port) },
});
console.log(`The playground is at ${server.resolvedUrls?.local[0]}`);
