import clsx from 'clsx';
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  Info,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { Category } from '#shared/context/types.ts';
import type { Evidence } from '#shared/transcript/types.ts';
import styles from './badges.module.css';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

type BadgeProps = ComponentProps<'span'> & { tone?: Tone; icon?: LucideIcon };

export function Badge({ tone = 'neutral', icon: Icon, className, children, ...rest }: BadgeProps): ReactNode {
  return (
    <span className={clsx(styles.tone, styles.badge, className)} data-tone={tone} {...rest}>
      {Icon && <Icon size={11} />}
      {children}
    </span>
  );
}

const NOTICE_ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  /** A button at its end. */
  action?: ReactNode;
  children: ReactNode;
}

/** A sentence that stands out from what is around it. */
export function Notice({ tone = 'neutral', action, children }: NoticeProps): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className={clsx(styles.tone, styles.notice)} data-tone={tone}>
      <Icon size={14} />
      <div>{children}</div>
      {action}
    </div>
  );
}

const EVIDENCE: Record<Evidence, { icon: LucideIcon; meaning: string }> = {
  recorded: { icon: CircleDot, meaning: 'The log shows it' },
  inferred: { icon: CircleDashed, meaning: 'It follows from how Claude Code is known to behave' },
  unverified: { icon: CircleHelp, meaning: 'The log cannot show it' },
};

export function EvidenceBadge({ evidence }: { evidence: Evidence }): ReactNode {
  const { icon, meaning } = EVIDENCE[evidence];
  return (
    <Badge icon={icon} title={meaning}>
      {evidence}
    </Badge>
  );
}

/** A category's colour with its name, or with `children` in the name's place. */
export function CategoryChip({ category, children }: { category: Category; children?: ReactNode }): ReactNode {
  return (
    <span className={styles.chip}>
      <span className={styles.swatch} style={{ background: categoryColour(category) }} />
      <span className="truncate">{children ?? CATEGORY_LABELS[category]}</span>
    </span>
  );
}
