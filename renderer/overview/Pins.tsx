import { Bot, Info, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Tooltip } from '#renderer/ui/index.ts';
import styles from './Overview.module.css';
import { across, type Viewport } from './viewport.ts';

/** The most pressing first. */
const ICONS = { warning: TriangleAlert, note: Info, subagent: Bot };
const KINDS = Object.keys(ICONS);

export interface Pin {
  id: string;
  /** The position of its request in the conversation. */
  at: number;
  kind: keyof typeof ICONS;
  title: string;
  open(): void;
}

const SPACING = 38;
const LISTED = 4;

/** Pins that would overlap become one, led by the most pressing. `pins` are in order of position. */
function clusters(pins: readonly Pin[], viewport: Viewport, width: number): Pin[][] {
  const groups: Pin[][] = [];
  let reach = Number.NEGATIVE_INFINITY;
  for (const pin of pins) {
    const x = width * across(viewport, pin.at + 0.5);
    if (x < 0 || x > width) continue;
    if (x >= reach) groups.push([]);
    const group = groups.at(-1) ?? [];
    group.push(pin);
    group.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
    if (group[0] === pin) reach = x + SPACING;
  }
  return groups;
}

interface PinsProps {
  pins: readonly Pin[];
  viewport: Viewport;
  width: number;
}

export const Pins = memo(function Pins({ pins, viewport, width }: PinsProps): ReactNode {
  return clusters(pins, viewport, width).map(([pin, ...others]) => {
    if (!pin) return null;
    const Icon = ICONS[pin.kind];
    const alike = 1 + others.filter(({ kind }) => kind === pin.kind).length;
    const list = (
      <div className={styles.pinList}>
        {[pin, ...others.slice(0, LISTED - 1)].map(({ id, title }) => (
          <p key={id}>{title}</p>
        ))}
        {others.length >= LISTED && <p className="muted">{others.length + 1 - LISTED} more: zoom in to see them</p>}
      </div>
    );
    return (
      <Tooltip key={pin.id} content={list}>
        <button
          type="button"
          className={styles.pin}
          data-kind={pin.kind}
          style={{ left: `${100 * across(viewport, pin.at + 0.5)}%` }}
          aria-label={others.length > 0 ? `${pin.title} (${alike} like this, of ${others.length + 1} here)` : pin.title}
          // Too many to tab through: the keyboard has "next landmark".
          tabIndex={-1}
          onClick={pin.open}
        >
          <Icon size={11} />
          {alike > 1 && alike}
        </button>
      </Tooltip>
    );
  });
});
