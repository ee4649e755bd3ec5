import { ArrowDown, ArrowUp, PinOff, UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '#renderer/state/api.ts';
import { EvidenceBadge, IconButton, Inline, Scroll, Section, SeverityIcon, Spacer } from '#renderer/ui/index.ts';
import type { DraftOutline, ExhibitOutline } from '#shared/api/report.ts';
import { splitAtCode, utc } from '#shared/report/render/wording.ts';
import styles from './report.module.css';
import { SavedText } from './SavedText.tsx';
import { useDraftUpdate } from './use-draft-update.ts';
import { unpin } from './use-pin.ts';

interface ExhibitCardProps {
  draft: DraftOutline;
  exhibit: ExhibitOutline;
  position: number;
  onFocus(): void;
}

function ExhibitCard({ draft, exhibit, position, onFocus }: ExhibitCardProps): ReactNode {
  const annotate = useAction('report.annotate');
  const update = useDraftUpdate(draft);
  const target = { draft: draft.id, exhibit: exhibit.id };
  const isMixed = draft.exhibits.some(({ sessions }) => sessions[0]?.id !== exhibit.sessions[0]?.id);
  const name = `exhibit ${position + 1}`;
  // A disabled button would drop the focus at the end of the list.
  const mover = (to: number): { 'aria-disabled': boolean; onClick(): void } => {
    const possible = to >= 0 && to < draft.exhibits.length;
    const exhibits = draft.exhibits.toSpliced(position, 1).toSpliced(to, 0, exhibit);
    return { 'aria-disabled': !possible, onClick: () => possible && update({ exhibits }) };
  };
  return (
    <li className={styles.exhibit} onFocus={onFocus}>
      <Inline>
        <strong className="small muted">Exhibit {position + 1}</strong>
        {exhibit.severity && <SeverityIcon severity={exhibit.severity} />}
        <EvidenceBadge evidence={exhibit.evidence} />
        <Spacer />
        <span className={styles.tools}>
          <IconButton icon={ArrowUp} label={`Move ${name} up`} {...mover(position - 1)} />
          <IconButton icon={ArrowDown} label={`Move ${name} down`} {...mover(position + 1)} />
          <IconButton
            icon={UnfoldVertical}
            label={`Longer excerpts in ${name}`}
            aria-pressed={exhibit.expanded}
            onClick={() => annotate.mutate({ ...target, expanded: !exhibit.expanded })}
          />
          <IconButton icon={PinOff} label={`Remove ${name}`} onClick={() => unpin(draft.id, exhibit.id)} />
        </span>
      </Inline>
      <p>{splitAtCode(exhibit.claim).join('')}</p>
      <p className="muted small truncate">
        {[exhibit.source && utc(exhibit.source.time), isMixed && exhibit.sessions[0]?.title]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <SavedText
        aria-label={`Note on ${name}`}
        placeholder="Add a note"
        initial={exhibit.note}
        onSave={(note) => annotate.mutate({ ...target, note })}
      />
    </li>
  );
}

interface EditorProps {
  draft: DraftOutline;
  onVisit(exhibit: number): void;
}

export function Editor({ draft, onVisit }: EditorProps): ReactNode {
  const update = useDraftUpdate(draft);
  const field = (name: 'title' | 'summary' | 'conclusion', label: string, placeholder: string): ReactNode => (
    <Section title={label}>
      <SavedText
        aria-label={label}
        placeholder={placeholder}
        initial={draft[name]}
        onSave={(text) => update({ [name]: text })}
      />
    </Section>
  );
  return (
    <Scroll label="Draft" className={styles.editor}>
      {field('title', 'Title', 'Evidence report')}
      {field('summary', 'What happened', 'Left empty, it follows the exhibits')}
      <Section title="Exhibits">
        {draft.exhibits.length === 0 ? (
          <p className="muted">
            None yet. Use the pin beside a finding, event, diff or chart, in this session or any other.
          </p>
        ) : (
          <ol className={styles.exhibits}>
            {draft.exhibits.map((exhibit, position) => (
              <ExhibitCard
                key={exhibit.id}
                draft={draft}
                exhibit={exhibit}
                position={position}
                onFocus={() => onVisit(position + 1)}
              />
            ))}
          </ol>
        )}
      </Section>
      {field('conclusion', 'Conclusion', 'What you make of it')}
    </Scroll>
  );
}
