import type { Files } from '#electron/demo/project.ts';

const manifest = (packageManager: string): string => {
  const scripts = { build: 'vite build', test: 'vitest run' };
  return `${JSON.stringify({ name: 'storefront', private: true, packageManager, scripts }, null, 2)}\n`;
};

const workflow = (install: string, build: string): string => `name: CI
on: push
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: ${install}
      - run: ${build}
`;

const GUIDE = '# Storefront\n\nThe pages that customers see.\n\n- Components live in src/components.\n';

export const componentPath = (name: string): string => `src/components/${name}.tsx`;

const component = (name: string, heading: string): Files => ({
  [componentPath(name)]: `import { Link } from '../router';
import { useEntries } from '../state';
import styles from './${name}.module.css';

export function ${name}() {
  const { entries, loading } = useEntries('${name.toLowerCase()}');
  if (loading) return <p className={styles.quiet}>Loading…</p>;
  return (
    <section className={styles.section}>
      <h2>${heading}</h2>
      <ul>
        {entries.map((entry) => (
          <li key={entry.id}>
            <Link to={entry.url}>{entry.title}</Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
`,
});

export const STOREFRONT: Files = {
  'CLAUDE.md': GUIDE,
  'package.json': manifest('npm@11.6.0'),
  'package-lock.json': '{ "name": "storefront", "lockfileVersion": 3, "packages": {} }\n',
  '.github/workflows/ci.yml': workflow('npm ci', 'npm run build'),
  ...component('Basket', 'Cart'),
  ...component('Footer', 'Links'),
  ...component('Offers', 'Offers'),
  ...component('Recent', 'History'),
};

export const MOVE_TO_PNPM: Files = {
  'CLAUDE.md': `${GUIDE}- The package manager is pnpm.\n`,
  'package.json': manifest('pnpm@10.20.0'),
  'package-lock.json': null,
  'pnpm-lock.yaml': "lockfileVersion: '9.0'\n\nimporters:\n  .: {}\n",
  '.github/workflows/ci.yml': workflow('pnpm install --frozen-lockfile', 'pnpm run build'),
};
