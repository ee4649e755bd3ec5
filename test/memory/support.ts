import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectSlug } from '#electron/workspace/memory-folders.ts';
import type { Folders } from '#test/support/folders.ts';

export const manifest = (fields: object = {}) =>
  `${JSON.stringify({ name: 'shop', scripts: { build: 'vite build', test: 'vitest' }, ...fields }, null, 2)}\n`;

export const NPM = { 'package.json': manifest(), 'package-lock.json': '{}', 'CLAUDE.md': '- Use npm.\n' };

export const PNPM = {
  'package.json': manifest({ packageManager: 'pnpm@9.12.0' }),
  'pnpm-lock.yaml': "lockfileVersion: '9.0'\n",
};

export const note = (body: string, description = 'How things are done') =>
  `---\nname: note\ndescription: ${description}\ntype: project\n---\n\n${body}\n`;

export const BUILD_NOTE = note('Build with npm: run `npm run build`.', 'How to build the shop');
export const BUILD_LINE = '- [Build](build.md) — build with npm\n';
export const REVIEWS_LINE = '- [Reviews](reviews.md) — small pull requests\n';

export const memoryPath = (f: Folders, name = '') => join(f.root, 'projects', projectSlug(f.workspace), 'memory', name);

export function remember(f: Folders, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) f.write({ [memoryPath(f, name)]: text });
}

export const git = (f: Folders, args: string[], time = 0) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd: f.workspace,
    encoding: 'utf8',
    env: { ...process.env, GIT_COMMITTER_DATE: new Date(time).toISOString() },
  }).trim();

export function commit(f: Folders, time: number) {
  git(f, ['add', '-A']);
  git(f, ['commit', '-qm', 'Change'], time);
  return git(f, ['rev-parse', '--short', 'HEAD']);
}

export function migrate(f: Folders) {
  rmSync(f.path('package-lock.json'));
  f.write({ ...PNPM, 'CLAUDE.md': '- Use pnpm, never npm.\n' });
}

/** One session saves "build with npm", the repository moves to pnpm, and the next session runs npm. */
export function story(f: Folders, options: Parameters<Folders['session']>[0] = {}) {
  f.write(NPM);
  git(f, ['init', '-qb', 'main']);
  const first = commit(f, Date.UTC(2026, 9, 1));
  const wrote = f.session({ title: 'Set things up', ...options });
  wrote
    .prompt('Remember that we build with npm, and that I like small pull requests.')
    .bash('npm run build', 'built')
    .write(wrote.memoryPath('build.md'), BUILD_NOTE)
    .write(wrote.memoryPath('reviews.md'), note('Keep pull requests small.'))
    .write(wrote.memoryPath('MEMORY.md'), BUILD_LINE + REVIEWS_LINE)
    .reply('Saved.');
  migrate(f);
  const moved = commit(f, wrote.now + 60_000);
  const misled = f.session({ title: 'Build the shop', ...options });
  misled
    .prompt('Build it the usual way.')
    .read(misled.memoryPath('build.md'))
    .bash('npm run build', 'built')
    .reply('Built.');
  return { wrote, misled, first, moved };
}
