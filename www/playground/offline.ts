// Keeps the whole site in the browser's cache, where the service worker finds it when the network is gone.

import { Downloads } from "../engine/downloads.js";
import { site } from "../workbench/shared.js";
import { cacheName, isNamedByContent } from "./offline-names.js";

const MANIFEST = new URL("nextcall-files.json", site);
const DOWNLOADS_AT_ONCE = 8;
/** What a browser insists on. Everything else is read as bytes. */
const TYPES: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
};

export async function keptCopy(): Promise<"none" | "old" | "current"> {
  const kept = isSecureContext && (await caches.match(MANIFEST, { cacheName: cacheName(site) }));
  if (!kept) return "none";
  return (await kept.text()) === (await (await fetch(MANIFEST, { cache: "reload" })).text()) ? "current" : "old";
}

export async function keep(onProgress: (share: number) => void): Promise<void> {
  if (!("serviceWorker" in navigator)) {
    throw new Error("Browsers keep a site offline only if it comes over HTTPS or from localhost.");
  }
  await navigator.serviceWorker.register(new URL("service-worker.js", site));
  const cache = await caches.open(cacheName(site));
  const downloads = new Downloads();
  const download = async (url: URL): Promise<Response> => {
    const type = TYPES[url.pathname.split(".").pop() ?? ""] ?? "application/octet-stream";
    return new Response(await downloads.get(url, "index", true), { headers: { "content-type": type } });
  };

  const manifest = await download(MANIFEST);
  const urls = ((await manifest.clone().json()) as string[]).map((name) => new URL(name, site));
  const had = new Set((await cache.keys()).map(({ url }) => url));
  const queue = urls.filter((url) => isNamedByContent(url, site) && !had.has(url.href));
  const total = queue.length;
  const drain = async (): Promise<void> => {
    try {
      for (let url; (url = queue.pop());) {
        await cache.put(url, await download(url));
        onProgress(1 - queue.length / total);
      }
    } finally {
      queue.length = 0;
    }
  };
  const drains = Array.from({ length: DOWNLOADS_AT_ONCE }, drain);
  await Promise.allSettled(drains);
  await Promise.all(drains);

  // The files that name the others change last and together, so an interrupted download leaves the old copy whole.
  const entries = urls.filter((url) => !isNamedByContent(url, site));
  const responses = await Promise.all(entries.map(async (url) => [url, await download(url)] as const));
  for (const [url, response] of [...responses, [MANIFEST, manifest] as const]) await cache.put(url, response);
  for (const { href } of [...urls, MANIFEST]) had.delete(href);
  await Promise.all([...had].map((stale) => cache.delete(stale)));
  await navigator.serviceWorker.ready;
}

export async function forget(): Promise<void> {
  await caches.delete(cacheName(site));
  const registration = await navigator.serviceWorker.getRegistration(site);
  if (registration?.scope === site.href) await registration.unregister();
}
