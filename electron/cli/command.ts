import type { Command } from 'commander';
import type { Service, ServiceOptions } from '#electron/service/types.ts';
import { printable } from '#shared/printable.ts';
import { resolveOptions } from './options.ts';

export interface Output {
  json: unknown;
  /** The readable form. Control characters are made visible on the way out. */
  text(): string;
  /** A check that failed: exit status 1. */
  failed?: boolean;
}

export const serviceOptions = (command: Command): ServiceOptions => resolveOptions(command.optsWithGlobals());

/** Runs a command's work against the service and prints what it returns. */
export async function respond(command: Command, work: (service: Service) => Promise<Output>): Promise<void> {
  const { openService } = await import('#electron/service/service.ts');
  const service = openService(serviceOptions(command));
  try {
    const output = await work(service);
    if (output.failed) process.exitCode = 1;
    const { json } = command.optsWithGlobals<{ json?: boolean }>();
    process.stdout.write(`${printable(json ? JSON.stringify(output.json) : output.text())}\n`);
  } catch (error) {
    throw service.context.archive.explain(error);
  } finally {
    for (const problem of service.context.sessions.indexer.status().problems)
      process.stderr.write(`afterimage: ${printable(problem)}\n`);
    await service.close();
  }
}
