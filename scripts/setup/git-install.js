import { cpSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, packageFolder } from '#bin/runtimes.js';

/**
 * While npm prepares a global install from git, it links the destination to its temporary clone. It then unpacks
 * through that link and deletes the clone, leaving nothing installed. This puts a real folder back in time.
 * @returns {void}
 */
export function mendGlobalGitInstall() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: stillLinking } = process.env;
  if (!prefix || stillLinking || !/_cacache[\\/]tmp[\\/]git-clone/.test(packageFolder)) return;
  const destination = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/afterimage');
  if (attempt(() => realpathSync(destination)) !== packageFolder) return;
  unlinkSync(destination);
  // The link also displaced the dependencies that npm had already unpacked there.
  for (const name of ['better-sqlite3', 'node-addon-api']) {
    cpSync(join('node_modules', name), join(destination, 'node_modules', name), { recursive: true });
  }
}
