import { Eye, X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { Button, Checkbox, type Column, IconButton, Inline, Notice, Section, Table } from '#renderer/ui/index.ts';
import type { DraftOutline, Preview, Redaction } from '#shared/api/report.ts';
import { plural } from '#shared/format.ts';
import { OMISSIONS } from '#shared/report/omissions.ts';
import { OMISSION_LABELS } from '#shared/report/render/wording.ts';
import styles from './report.module.css';
import { useDraftUpdate } from './use-draft-update.ts';

interface RemovableProps {
  title: string;
  values: string[];
  onChange(values: string[]): void;
}

function Removable({ title, values, onChange }: RemovableProps): ReactNode {
  return (
    values.length > 0 && (
      <Inline>
        <span className="muted small">{title}</span>
        {values.map((value) => (
          <Button
            key={value}
            icon={X}
            aria-label={`${title}: remove ${value}`}
            onClick={() => onChange(values.filter((other) => other !== value))}
          >
            <span className={`truncate ${styles.value}`}>{value}</span>
          </Button>
        ))}
      </Inline>
    )
  );
}

function TermForm({ onAdd }: { onAdd(term: string): void }): ReactNode {
  const [term, setTerm] = useState('');
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (term.trim() !== '') onAdd(term.trim());
    setTerm('');
  };
  return (
    <form className={styles.term} onSubmit={submit}>
      <input
        aria-label="A term to hide"
        placeholder="A name, host or phrase to hide"
        value={term}
        onChange={({ target }) => setTerm(target.value)}
      />
      <Button type="submit">Hide</Button>
    </form>
  );
}

/** Everything that the report hides, and the means to hide more or less. */
export function Redactions({ draft, preview }: { draft: DraftOutline; preview: Preview }): ReactNode {
  const standing = useApi('settings.get', {}).data?.redactionTerms ?? [];
  const change = useDraftUpdate(draft);
  const columns: Column<Redaction>[] = [
    { title: 'Placeholder', width: '190px', cell: ({ placeholder }) => <code>{placeholder}</code> },
    {
      title: 'Stands for',
      width: '3fr',
      cell: ({ value }) => (
        <code className="truncate" title={value}>
          {value}
        </code>
      ),
    },
    {
      title: 'Where',
      width: '2fr',
      cell: ({ places }) => (
        <span className="truncate" title={places.join(', ')}>
          {places.join(', ')}
        </span>
      ),
    },
    {
      title: 'Show',
      width: '56px',
      cell: ({ value, placeholder }) => (
        <IconButton
          icon={Eye}
          label={`Show ${placeholder} in the report`}
          onClick={() => change({ shown: [...draft.shown, value] })}
        />
      ),
    },
  ];
  return (
    <>
      <Section
        title="Redactions"
        hint={draft.redact && plural(preview.redactions.length, 'value')}
        actions={
          <Checkbox checked={draft.redact} onChange={(redact) => change({ redact })}>
            Redact
          </Checkbox>
        }
      >
        {!draft.redact && (
          <Notice tone="danger">Redaction is off. Keys, passwords and names will be exported as they are.</Notice>
        )}
        {preview.redactions.length > 0 && (
          <Table
            label="Redactions"
            items={preview.redactions}
            itemKey={({ placeholder }) => placeholder}
            columns={columns}
            maxRows={8}
          />
        )}
        {draft.redact && (
          <>
            <p className="muted small">
              {preview.redactions.length === 0 && 'The rules found nothing to hide. '}No rule knows every secret, so
              read the report before you send it.
              {standing.length > 0 &&
                ` ${plural(standing.length, 'term')} from the settings ${standing.length === 1 ? 'applies' : 'apply'} too.`}
            </p>
            <TermForm
              onAdd={(term) =>
                change({
                  terms: [...new Set([...draft.terms, term])],
                  shown: draft.shown.filter((value) => value !== term),
                })
              }
            />
            <Removable title="Your terms" values={draft.terms} onChange={(terms) => change({ terms })} />
            <Removable title="Shown anyway" values={draft.shown} onChange={(shown) => change({ shown })} />
          </>
        )}
      </Section>
      <Section title="Left out unless you add them">
        {OMISSIONS.map((omission) => {
          const exhibits = [
            ...new Set(preview.omissions.filter(({ reason }) => reason === omission).map(({ exhibit }) => exhibit)),
          ];
          const others = draft.include.filter((included) => included !== omission);
          return (
            <Checkbox
              key={omission}
              checked={draft.include.includes(omission)}
              onChange={(add) => change({ include: add ? [...others, omission] : others })}
            >
              {OMISSION_LABELS[omission]}
              {exhibits.length > 0 && <span className="muted">left out of exhibit {exhibits.join(', ')}</span>}
            </Checkbox>
          );
        })}
        {draft.include.includes('image') && (
          <Notice tone="warning">Images are exported as they are: nothing in them is redacted.</Notice>
        )}
      </Section>
    </>
  );
}
