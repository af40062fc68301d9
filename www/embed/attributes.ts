// What the attributes of a `<nextcall-editor>` mean.

import type { Options } from "../engine/types.js";
import { type Panel, PANELS } from "../workbench/workbench.js";

export interface Attributes {
  index: URL | undefined;
  preamble: string;
  panels: Panel[];
  options: Options;
}

export function readAttributes(element: HTMLElement): Attributes {
  const words = (name: string): string[] | undefined => element.getAttribute(name)?.match(/[^\s,;]+/g) ?? undefined;
  const index = element.getAttribute("index");
  const release = element.getAttribute("release");
  const context = element.getAttribute("context");
  const imports = element.getAttribute("imports")?.match(/(?:\bstatic\s+)?[^\s,;]+\.[^\s,;]+/g) ?? [];
  if (release && !/^\d\d?$/.test(release)) throw new Error(`release="${release}" is not a Java release, such as 17`);
  return {
    index: index ? new URL(index, document.baseURI) : undefined,
    preamble: imports.map((name) => `import ${name};\n`).join("") + (context ? `${context}\n` : ""),
    panels: (words("panels") ?? ["calls", "examples"]).filter((name) => name !== "none").map(panel),
    options: release ? { release: Number(release) } : {},
  };
}

function panel(name: string): Panel {
  if (Object.hasOwn(PANELS, name)) return name as Panel;
  throw new Error(`"${name}" is not a panel; choose from ${Object.keys(PANELS).join(", ")} and none`);
}
