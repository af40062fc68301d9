// A row of tabs, worked by the arrow keys as the ARIA pattern has it.

import type { JSX } from "preact";

interface Props<Name extends string> {
  label: string;
  names: Name[];
  shown: Name;
  title: (name: Name) => string;
  onShow: (name: Name) => void;
}

export function Tabs<Name extends string>({ label, names, shown, title, onShow }: Props<Name>): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={(event) => moveFocus(event, "[role=tab]")?.click()}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === shown}
          tabIndex={name === shown ? 0 : -1}
          ref={name === shown ? reveal : null}
          onClick={() => {
            onShow(name);
          }}
        >
          {title(name)}
        </button>
      ))}
    </div>
  );
}

/** Moves the focus among the `items` of the element that heard an arrow key, and returns the one that has it now. */
export function moveFocus(event: KeyboardEvent, items: string): HTMLElement | undefined {
  const all = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(items)];
  const at = all.indexOf(event.target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (at < 0 || to === undefined) return undefined;
  event.preventDefault();
  const next = all.at(to % all.length);
  next?.focus();
  return next;
}

/** Scrolls the row alone: `scrollIntoView` would move the host page too. */
function reveal(tab: HTMLElement | null): void {
  queueMicrotask(() => {
    const row = tab?.parentElement;
    if (!tab || !row) return;
    const least = tab.offsetLeft + tab.offsetWidth - row.clientWidth;
    row.scrollLeft = Math.min(Math.max(row.scrollLeft, least), tab.offsetLeft);
  });
}
