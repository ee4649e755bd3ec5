import type { Command } from 'commander';
import { type Output, respond } from '#electron/cli/command.ts';
import { table } from '#electron/cli/table.ts';
import type { Service } from '#electron/service/types.ts';
import { lossTitle } from '#shared/compaction/labels.ts';
import { FATE_NAMES, FATES, type Flow, type Ledger, type Loss, TOPIC_NAMES } from '#shared/compaction/types.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import { formatDateTime, formatTokens, plural } from '#shared/format.ts';
import { UserError } from '#shared/user-error.ts';

const heading = (loss: Loss): string =>
  `${lossTitle(loss)}  ${formatDateTime(loss.time)}  ${formatTokens(loss.tokensBefore)} → ${formatTokens(loss.tokensAfter)} tokens  ${loss.id}`;

function withInstructions(loss: Loss, ledger: Ledger): Loss & { instructions: Ruled[] } {
  const instructions = ledger.instructions.flatMap(({ id, quote, standing, at, rulings, breaches }) =>
    rulings.flatMap(({ compaction, ...ruling }) =>
      compaction === loss.id ? { id, quote, ...ruling, standing, source: at.source, breaches } : [],
    ),
  );
  return { ...loss, instructions };
}

interface Ruled {
  quote: string;
  verdict: string;
  evidence: string;
  reason: string;
}

const instructionTable = (instructions: Ruled[]): string =>
  table(
    ['Verdict', 'Evidence', 'Instruction', 'Why'],
    instructions.map(({ verdict, evidence, quote, reason }) => [verdict, evidence, quote, reason]),
    'No standing instruction was in force.',
  );

function flowTables({ bands, belongings, repeats }: Flow): string[] {
  const categories = [...Map.groupBy(bands, ({ category }) => category)].map(([category, own]) => [
    CATEGORY_LABELS[category],
    ...FATES.map((fate) => own.find((band) => band.fate === fate)?.tokens ?? 0),
  ]);
  const topics = Object.entries(TOPIC_NAMES).flatMap(([topic, title]) =>
    belongings
      .filter((held) => held.topic === topic)
      .map(({ name, outcome, evidence }) => [title, outcome, evidence, name]),
  );
  return [
    table(['Tokens', ...FATES.map((fate) => FATE_NAMES[fate])], categories, 'No request before it is in the log.'),
    table(['What', 'Afterwards', 'Evidence', 'Which'], topics, 'It held no files, skills, plans or errors.'),
    table(
      ['Tokens', 'Done again', 'What'],
      repeats.map(({ tokens, kind, label }) => [tokens, kind, label]),
      'Nothing was read or run again.',
    ),
  ];
}

async function describe(
  service: Service,
  reference: string,
  { all, show }: { all?: boolean; show?: string },
): Promise<Output> {
  const { id: session } = await service.call('sessions.resolve', { session: reference });
  const { losses, previews } = await service.call('compaction.list', { session });
  const ledger = await service.call('compaction.ledger', { session });
  if (show !== undefined) {
    const named = ledger.compactions.filter(({ number }) => String(number) === show);
    const [loss, other] = named.length > 0 ? named : losses.filter(({ id }) => id.startsWith(show));
    if (!loss || other)
      throw new UserError(`"${show}" names ${other ? 'several losses' : 'no loss'} of this session. --all lists them.`);
    const flow = await service.call('compaction.flow', { session, id: loss.id });
    const { instructions } = withInstructions(loss, ledger);
    return {
      json: { ...flow, instructions },
      text: () =>
        [
          `${heading(loss)}\n${loss.description}`,
          ...(flow.summary ? [instructionTable(instructions)] : []),
          ...flowTables(flow),
        ].join('\n\n'),
    };
  }
  const listed = (all ? losses : ledger.compactions).map((loss) => withInstructions(loss, ledger));
  const sections = listed.map(
    (loss) =>
      `${heading(loss)}\n${loss.number !== null && loss.agent === null ? instructionTable(loss.instructions) : loss.description}`,
  );
  const notes = [
    listed.length === 0 && 'This session was never compacted.',
    losses.length > listed.length &&
      `--all adds ${plural(losses.length - listed.length, 'other loss', 'other losses')} of context.`,
    previews.length > 0 && `${plural(previews.length, 'output')} reached the model only as a preview.`,
  ];
  return { json: listed, text: () => [...sections, ...notes.filter(Boolean)].join('\n\n') };
}

export function addCompactionCommands(program: Command): void {
  program
    .command('compactions')
    .description("list a session's compactions, and what each did to your standing instructions")
    .argument('<session>', 'an id, a unique prefix, or the path of a .jsonl')
    .option('--all', "also list cleared results, evicted images, silent shrinks and subagents' compactions")
    .option(
      '--show <number or id>',
      'show one loss in full: the fate of everything in the context, and what was done again',
    )
    .action((session: string, options: { all?: boolean; show?: string }, command: Command) =>
      respond(command, (service) => describe(service, session, options)),
    );
}
