import { Check, CircleHelp, type LucideIcon, RefreshCw, TextQuote, TrendingDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '#renderer/ui/index.ts';
import type { Fate, Ruling, Verdict } from '#shared/compaction/types.ts';
import styles from './compaction.module.css';

const VERDICT_LOOKS: Record<Verdict, { tone: Tone; icon: LucideIcon }> = {
  kept: { tone: 'success', icon: Check },
  weakened: { tone: 'warning', icon: TrendingDown },
  lost: { tone: 'danger', icon: X },
  unclear: { tone: 'neutral', icon: CircleHelp },
};

export function VerdictBadge({
  ruling: { verdict, overruled, reason },
  brief,
}: {
  ruling: Ruling;
  brief?: boolean;
}): ReactNode {
  return (
    <Badge {...VERDICT_LOOKS[verdict]} title={reason}>
      <span className={brief ? 'visually-hidden' : undefined}>{verdict}</span>
      {overruled && '*'}
    </Badge>
  );
}

const FATE_ICONS: Record<Fate, LucideIcon> = { kept: Check, reloaded: RefreshCw, summarised: TextQuote, gone: X };

export function FateLabel({ fate, children }: { fate: Fate | null; children: string }): ReactNode {
  const Icon = fate ? FATE_ICONS[fate] : CircleHelp;
  return (
    <span className={styles.fate} data-fate={fate} title={children}>
      <Icon size={13} />
      <span className="truncate">{children}</span>
    </span>
  );
}

export const SHORT_FATES: Record<Fate, string> = {
  kept: 'Kept',
  reloaded: 'Reloaded',
  summarised: 'Mentioned',
  gone: 'Gone',
};
