// Takes files, folders and zips that are dropped anywhere on the page.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Desk } from "./desk.js";
import { attempt, openFiles } from "./opening.js";

/** What takes a drop in place of the desk, while a dialog wants files. */
export const dropTarget = signal<(dropped: (File | FileSystemEntry)[]) => Promise<void>>();

export function DropZone({ desk }: { desk: Desk }): JSX.Element | null {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The editor would paste a file's text, and the browser would leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      setHovering(event.type === "dragover" && !dropTarget.value);
      if (event.type !== "drop") return;
      const dropped = [...event.dataTransfer.items].flatMap(
        (item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [],
      );
      void attempt(desk, () => dropTarget.value?.(dropped) ?? openFiles(desk, dropped));
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => {
      listening.abort();
    };
  }, [desk]);
  return hovering ? <div class="drop-zone">Drop Java files, a folder or a zip to open them as a project</div> : null;
}
