import { type Command, Option } from 'commander';
import { respond } from '#electron/cli/command.ts';
import { collect } from '#electron/cli/options.ts';
import type { ReportOptions, VerifyOptions } from '#electron/cli/report.ts';

export function addReportCommands(program: Command): void {
  program
    .command('report')
    .description("write a redacted evidence report from sessions' findings, or from a draft made in the window")
    .argument('[sessions...]', 'ids, unique prefixes or paths')
    .addOption(
      new Option('--format <format>', "default: by --out's extension, else html").choices(['html', 'md', 'json']),
    )
    .option('--out <file>', 'where to write it (default: standard output)')
    .option('--draft <id>', 'export a saved draft')
    .option('--list', 'list the saved drafts')
    .option('--delete <id>', 'delete a saved draft')
    .option('--event <id>', 'add an event as an exhibit; repeatable', collect)
    .option('--title <text>', "the report's title")
    .option('--conclusion <text>', 'its conclusion')
    .option('--redact <term>', 'also hide this term; repeatable', collect)
    .option('--show <value>', 'show a value that a rule would hide; repeatable', collect)
    .option(
      '--include <what>',
      'add what is left out by default: image, env-file or system-prompt; repeatable',
      collect,
    )
    .option('--unredacted', 'turn redaction off')
    .option('--preview', 'list each redaction, with its secret, and write nothing')
    .action(async (sessions: string[], options: ReportOptions, command: Command) => {
      const { report } = await import('#electron/cli/report.ts');
      await respond(command, (service) => report(service, sessions, options));
    });

  program
    .command('verify')
    .description('check an HTML or JSON report against the transcripts or the archive')
    .argument('<file>', 'the report')
    .option('--transcript <file>', 'a .jsonl that came with the report; repeatable', collect)
    .option('--seal <digits>', 'the seal that the author sent by another way, or its first 16 digits')
    .option('--strict', 'also fail where a source is not available')
    .action(async (file: string, options: VerifyOptions, command: Command) => {
      const { verify } = await import('#electron/cli/report.ts');
      await respond(command, (service) => verify(service, file, options));
    });
}
