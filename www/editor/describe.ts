// How calls and APIs are named on screen.

import type { Call } from "../engine/types.js";

/** `java.util.Map` of `java.util.Map#put`. */
export function ownerOf(api: string): string {
  return api.split("#")[0] ?? api;
}

/** `Map.put` of `java.util.Map#put`, and `new File` of `java.io.File#<init>`. */
export function shortName(api: string): string {
  const [owner = "", member] = withoutPackages(api).split("#");
  return member === "<init>" ? `new ${owner}` : member ? `${owner}.${member}` : owner;
}

export function withoutPackages(type: string): string {
  return type.replace(/\b(?:[a-z][a-z\d_]*\.)+(?=[A-Z])/g, "");
}

/** What follows the label in a list: `(K key, V value): V` of `V put(K key, V value)`, and `: int` of `int length`. */
export function shortSignature({ signature }: Call): string {
  const [, result, parameters = ""] = /^(?:([^(]*) )?[^ (]+(\(.*\))?/.exec(signature) ?? [];
  const shown = result?.replace(/^(?:static |new\b)*(?:<.*?> )?/, "");
  return shown && shown !== "void" ? `${parameters}: ${shown}` : parameters;
}

/** An index may come from anyone, so only a web address becomes a link. */
export function javadocAddress({ javadoc }: Call): string | undefined {
  return javadoc && /^(https?:\/\/|[^:]*$)/i.test(javadoc) ? javadoc : undefined;
}
