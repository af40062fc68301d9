// Line icons on a grid of 16.

import type { JSX } from "preact";

const PATHS = {
  board: "M2 3h12v7.5H2zm3.5 10.5L8 10.5l2.5 3",
  book: "M8 4.2C6.6 3 4.4 2.8 2 3v9.4c2.4-.2 4.6 0 6 1.2 1.4-1.2 3.6-1.4 6-1.2V3c-2.4-.2-4.6 0-6 1.2zm0 0v9.4",
  chevron: "M4.5 6.5 8 10l3.5-3.5",
  close: "m4 4 8 8m0-8-8 8",
  code: "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
  folder: "M2 3.5h4L7.5 5H14v7.5H2z",
  link: "m6.5 9.5 3-3M7.3 4.4l1-1a3 3 0 0 1 4.3 4.3l-1 1M8.7 11.6l-1 1a3 3 0 0 1-4.3-4.3l1-1",
  pencil: "m10.5 3 2.5 2.5-7.2 7.2-3.1.6.6-3.1z",
  plus: "M8 3.5v9M3.5 8h9",
  save: "M8 2.5v7.5M5 7l3 3 3-3M3 13h10",
  sliders: "M2 5h6m3 0h3M2 11h3m3 0h6M8 5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M5 11a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0",
  trash: "M3 4.5h10m-7 0v-2h4v2m-5.7 0 .5 9h6.4l.5-9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
