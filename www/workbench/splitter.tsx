// The line between the editor and the panels beside it, moved by dragging or with the arrow keys.

import type { JSX } from "preact";

const [LEAST, MOST] = [30, 70];
const STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };

/** `percent` is the editor's share of the window's width. */
export function Splitter({ percent, onMove }: { percent: number; onMove: (percent: number) => void }): JSX.Element {
  const move = (to: number): void => {
    onMove(Math.min(MOST, Math.max(LEAST, to)));
  };
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(percent)}
      onKeyDown={({ key }) => {
        move(percent + (STEPS[key] ?? 0));
      }}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) move((100 * clientX) / innerWidth);
      }}
    />
  );
}
