#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';
import { isSupportedRuntime, nodeRequirement } from './node-version.js';

const cli = new URL('../out/main/cli.js', import.meta.url);
const args = process.argv.slice(2);

/** @returns {Promise<void>} */
async function runInNewerRuntime() {
  const [{ findNode }, { findElectron }, { runChild }] = await Promise.all([
    import('./find-node.js'),
    import('./runtimes.js'),
    import('./child.js'),
  ]);
  const node = findNode();
  const runtime = node ?? (process.versions.electron ? undefined : findElectron());
  if (!runtime) {
    throw new Error(`this is Node ${process.versions.node}; install ${nodeRequirement} (https://nodejs.org).`);
  }
  const env = node ? process.env : { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  process.exitCode = (await runChild(runtime, process.argv.slice(1), { env })).status;
}

const command = args.find((word, at) => !word.startsWith('-') && !/^--(root|data|map)$/.test(args[at - 1] ?? ''));

// Status 2 from a hook would block Claude Code, so no fault may show in its status.
if (command === 'hook') {
  process.on('exit', () => {
    process.exitCode = 0;
  });
}

try {
  if (!existsSync(cli)) throw new Error('it is not built yet; run "npm run build" in its folder.');
  if (isSupportedRuntime(process.versions)) {
    module.enableCompileCache();
    await import(cli.href);
  } else {
    await runInNewerRuntime();
  }
} catch (error) {
  console.error(`afterimage: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}
