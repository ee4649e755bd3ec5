import { Plus } from 'lucide-react';
import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { useAction, useApi } from '#renderer/state/api.ts';
import { Badge, Button, Dialog, LinkButton, Loaded, Section } from '#renderer/ui/index.ts';
import type { PriceRow } from '#shared/api/cache.ts';
import { RATE_LABELS, RATE_NAMES, type Rates } from '#shared/cache/types.ts';
import styles from './cache.module.css';

/** Without a row, the user names the model. */
function PriceDialog({ row, onClose }: { row: PriceRow | null; onClose(): void }): ReactNode {
  const form = useId();
  const { mutate } = useAction('cache.setPrice');
  const save = (model: string, rates: Rates | null): void => mutate({ model, rates }, { onSuccess: onClose });
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const rates = Object.fromEntries(RATE_NAMES.map((name) => [name, Number(fields.get(name))])) as Rates;
    save(row?.model ?? String(fields.get('model')), rates);
  };
  const actions = (
    <>
      {row?.overridden && <Button onClick={() => save(row.model, null)}>Remove my price</Button>}
      <Button variant="primary" type="submit" form={form}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      title={row ? `Price of ${row.model}` : 'Price of another model'}
      width={560}
      actions={actions}
      onClose={onClose}
    >
      <p className="muted">US dollars a million tokens.</p>
      <form id={form} className={styles.rates} onSubmit={submit}>
        {!row && (
          <label>
            Model id
            <input name="model" required pattern=".*\S.*" spellCheck={false} data-autofocus />
          </label>
        )}
        {RATE_NAMES.map((name) => (
          <label key={name}>
            {RATE_LABELS[name]}
            <input
              name={name}
              type="number"
              required
              min={0}
              step="any"
              defaultValue={row?.rates?.[name]}
              data-autofocus
            />
          </label>
        ))}
      </form>
    </Dialog>
  );
}

function PriceLine({ row, onEdit }: { row: PriceRow; onEdit(): void }): ReactNode {
  const { model, rates, asOf, overridden, notes } = row;
  return (
    <tr>
      <th scope="row">
        {model} {overridden && <Badge tone="accent">Your price</Badge>}
        {notes.length > 0 && <div className="muted">{notes.join('. ')}</div>}
      </th>
      {rates ? (
        RATE_NAMES.map((name) => <td key={name}>{rates[name]}</td>)
      ) : (
        <td colSpan={RATE_NAMES.length} className="muted">
          No price: its cost is unknown
        </td>
      )}
      <td className="muted">{asOf}</td>
      <td>
        <LinkButton aria-label={`${rates ? 'Edit' : 'Set'} the price of ${model}`} onClick={onEdit}>
          {rates ? 'Edit' : 'Set'}
        </LinkButton>
      </td>
    </tr>
  );
}

export function PriceSettings(): ReactNode {
  const query = useApi('cache.prices', {});
  const [editing, setEditing] = useState<PriceRow | null>();
  const [all, setAll] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setEditing(null)}>
      Add a model
    </Button>
  );
  return (
    <Section title="Prices" hint="API list prices, in US dollars a million tokens" actions={add}>
      <Loaded query={query}>
        {(rows) => {
          const met = rows.filter(({ used, overridden }) => used || overridden);
          const shown = all || met.length === 0 ? rows : met;
          return (
            <>
              <table className={styles.figures}>
                <thead>
                  <tr>
                    {['Model', ...RATE_NAMES.map((name) => RATE_LABELS[name]), 'As of'].map((title) => (
                      <th key={title} scope="col">
                        {title}
                      </th>
                    ))}
                    <td />
                  </tr>
                </thead>
                <tbody>
                  {shown.map((row) => (
                    <PriceLine key={row.model} row={row} onEdit={() => setEditing(row)} />
                  ))}
                </tbody>
              </table>
              <p className="muted small">
                Inference kept in the United States costs a tenth more.{' '}
                {shown !== rows && <LinkButton onClick={() => setAll(true)}>Show all {rows.length} models</LinkButton>}
              </p>
            </>
          );
        }}
      </Loaded>
      {editing !== undefined && <PriceDialog row={editing} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}
