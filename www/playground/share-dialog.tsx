// Shows the link that holds the open project.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../workbench/dialog.js";
import { useLater } from "../workbench/use-later.js";
import type { Desk } from "./desk.js";
import { LINK_PREFIX } from "./opening.js";

export function ShareDialog({ desk, onClose }: { desk: Desk; onClose: () => void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  const { value: link, problem } = useLater(async () => {
    const { toFragment } = await import("./link.js");
    return new URL(LINK_PREFIX + (await toFragment(desk.contents())), location.href).href;
  }, []);
  const copy = async (text: string): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("This page may not use the clipboard. The link is selected for you to copy.");
    }
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="row">
        <input readOnly aria-label="Link" value={link ?? ""} ref={field} onFocus={() => field.current?.select()} />
        <button class="button primary" disabled={!link} onClick={() => void copy(link ?? "")}>
          Copy
        </button>
      </div>
      <p class="caption" role="status">
        {problem ?? (outcome || "The code is in the link itself, and no server sees it.")}
      </p>
    </Dialog>
  );
}
