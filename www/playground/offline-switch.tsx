// The step that keeps the site for offline use.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../workbench/session.js";
import { useLater } from "../workbench/use-later.js";

export function OfflineSwitch(): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [news, setNews] = useState<string>();
  const { value: kept } = useLater(async () => (await import("./offline.js")).keptCopy(), [busy]);
  const run = (action: "keep" | "forget") => async () => {
    setBusy(true);
    try {
      await (
        await import("./offline.js")
      )[action]((share) => {
        setNews(`Downloading… ${Math.floor(share * 100)}%`);
      });
      setNews(action === "keep" ? undefined : "The offline copy is removed.");
    } catch (error) {
      setNews(messageOf(error));
    }
    setBusy(false);
  };
  const states = {
    none: "Download the whole index, to work with no network.",
    old: "The site has changed since you kept it.",
    current: "Kept. This page now works with no network.",
  };
  const action = kept === "current" ? "forget" : "keep";
  return (
    <div class="row">
      <p class="caption" role="status" aria-busy={busy}>
        {news ?? states[kept ?? "none"]}
      </p>
      <button class="button" disabled={busy} onClick={() => void run(action)()}>
        {action === "keep" ? "Keep offline" : "Remove the copy"}
      </button>
    </div>
  );
}
