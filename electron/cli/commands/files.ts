import type { Command } from 'commander';
import { type Output, respond } from '#electron/cli/command.ts';
import type { Service } from '#electron/service/types.ts';
import { UserError } from '#shared/user-error.ts';

type Answer = (service: Service, session: string) => Promise<Output>;

const SESSION = 'an id, a unique prefix, or a path to a .jsonl';

const wording = (): Promise<typeof import('#electron/cli/files-text.ts')> => import('#electron/cli/files-text.ts');

const answer = (command: Command, reference: string, work: Answer): Promise<void> =>
  respond(command, async (service) => work(service, (await service.context.sessions.refreshOne(reference)).id));

const diff =
  (path: string, { at, versions }: { at?: string; versions?: string[] }): Answer =>
  async ({ call }, session) => {
    const { comparisonText } = await wording();
    if (!versions) {
      const snapshot = await call('files.diff', { session, path, at });
      const hint = snapshot.locate ? `\nSay where it is now with --map ${snapshot.locate}=FOLDER.` : '';
      return { json: snapshot, text: () => comparisonText(snapshot) + hint };
    }
    const lifeline = await call('files.lifeline', { session, path });
    const [left, right] = versions.map((number) => lifeline.versions[Number(number) - 1]?.id);
    if (!left || !right || versions.length > 2) {
      throw new UserError(
        `--versions takes two numbers from 1 to ${lifeline.versions.length}, as the files command lists them.`,
      );
    }
    const comparison = await call('files.compare', { session, path, left, right });
    return { json: comparison, text: () => comparisonText(comparison) };
  };

const files =
  (path: string | undefined): Answer =>
  async ({ call }, session) => {
    const { fileTable, lifelineText } = await wording();
    if (path === undefined) {
      const list = await call('files.list', { session });
      return { json: list.files, text: () => fileTable(list) };
    }
    const lifeline = await call('files.lifeline', { session, path });
    return { json: lifeline, text: () => lifelineText(lifeline) };
  };

const trace =
  (text: string | undefined, { at }: { at?: string }): Answer =>
  async ({ call, context }, session) => {
    const { explanationText, traceText } = await wording();
    if (text !== undefined) {
      const found = await call('files.trace', { session, text, at });
      const notes = await call('memory.origins', { session, request: found.request, text });
      return { json: { ...found, notes }, text: () => traceText(found, notes) };
    }
    if (at === undefined) throw new UserError('Give a text to trace, or --at to explain a whole reply.');
    await context.sessions.analyse([session]);
    const explanation = await call('files.explain', { session, at });
    return { json: explanation, text: () => explanationText(explanation) };
  };

export function addFilesCommands(program: Command): void {
  const onSession = (name: string): Command => program.command(name).argument('<session>', SESSION);
  onSession('diff')
    .description("compare the model's latest copy of a file with the disk")
    .argument('<path>', 'as recorded, or relative to the project')
    .option('--at <id>', 'its copy at this request (id or number) or event')
    .option('--versions <numbers...>', 'compare two versions of its lifeline instead')
    .action((session, path, options, command) => answer(command, session, diff(path, options)));
  onSession('files')
    .description("list the files that the model held, or show one file's lifeline")
    .argument('[path]', 'as recorded, or relative to the project')
    .action((session, path, _options, command) => answer(command, session, files(path)));
  onSession('trace')
    .description('find where a text came from; without one, explain a reply')
    .argument('[text]', 'a name, a line or a whole patch')
    .option('--at <id>', 'a request (id or number) or event (default: the last response that holds the text)')
    .action((session, text, options, command) => answer(command, session, trace(text, options)));
}
