// What the page and its service worker must agree on.

import { ROOT } from "../engine/platform.js";

/** Several sites may share an origin. */
export function cacheName(site: URL): string {
  return `nextcall ${site.href}`;
}

/** A kept copy of such a file can never be out of date. */
export function isNamedByContent({ href }: URL, site: URL): boolean {
  const path = href.slice(site.href.length);
  return /^(assets|index)\//.test(path) && path !== `index/${ROOT}`;
}
