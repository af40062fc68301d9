// Serves the copy that "Keep offline" made. It never writes, so that copy is always one whole version of the site.

import { cacheName, isNamedByContent } from "./offline-names.js";

/** The part of a service worker's scope that is used. TypeScript cannot mix its library with the page's. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  onactivate: (event: { waitUntil(work: Promise<void>): void }) => void;
  onfetch: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void;
};

const site = new URL(self.registration.scope);

self.onactivate = (event) => {
  event.waitUntil(self.clients.claim());
};

self.onfetch = (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(site.href)) {
    event.respondWith(respond(event.request));
  }
};

async function respond(request: Request): Promise<Response> {
  const url = new URL(new URL(request.url).pathname.replace(/\/$/, "/index.html"), site);
  const kept = await caches.match(url, { cacheName: cacheName(site) });
  if (kept && isNamedByContent(url, site) && request.cache !== "reload") return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}
