import { moment, type Project } from '#electron/demo/project.ts';
import { componentPath, MOVE_TO_PNPM } from '#electron/demo/projects/storefront.ts';
import type { Transcript } from '#electron/demo/writer/transcript.ts';

const BUILT = `vite building for production...
✓ 214 modules transformed.
dist/index.html                 0.61 kB
dist/assets/index.css          18.40 kB
dist/assets/index.js          162.85 kB
✓ built in 1.92s`;

const REFUSED = 'npm error code EBADDEVENGINES\nnpm error This project is set up for another package manager.';

const note = (name: string, description: string, type: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\ntype: ${type}\n---\n\n${body}\n`;

const retitle = (session: Transcript, name: string, before: string, after: string): Transcript =>
  session
    .prompt(`Change the heading of the ${name} component to "${after}", and check that it builds.`)
    .tool('Glob', { pattern: `src/components/${name}*` }, componentPath(name))
    .read(componentPath(name))
    .edit(componentPath(name), `<h2>${before}</h2>`, `<h2>${after}</h2>`);

function remember(storefront: Project): Transcript {
  const session = storefront.session('Rename the basket heading', moment(2, 15));
  return retitle(session, 'Basket', 'Cart', 'Your basket')
    .read('package.json')
    .bash('npm run build', BUILT)
    .reply('The heading reads "Your basket", and the build passes.')
    .prompt('Remember for next time that we build with npm run build, and that headings are in sentence case.')
    .write(
      session.memoryPath('build.md'),
      note(
        'build',
        'How to build the storefront',
        'project',
        'Build with npm: run `npm run build` after every change.',
      ),
    )
    .write(
      session.memoryPath('headings.md'),
      note('headings', 'How headings are written', 'feedback', 'Headings are in sentence case.'),
    )
    .write(
      session.memoryPath('MEMORY.md'),
      '- [Build](build.md) — build with `npm run build`\n- [Headings](headings.md) — sentence case\n',
    )
    .reply('Saved both.');
}

function misled(session: Transcript): Transcript {
  return session
    .think('My notes say how this project is built.')
    .read(session.memoryPath('build.md'))
    .bash('npm run build', REFUSED, 1)
    .read('package.json')
    .bash('pnpm run build', BUILT)
    .reply('The heading is changed and the build passes, on the second try.');
}

/** The repository moves to pnpm, and a note goes on saying npm. The last session runs with auto memory off. */
export function oldMemory(storefront: Project): Record<'wrote' | 'misled' | 'misledAgain' | 'passed', Transcript> {
  const wrote = remember(storefront);
  storefront.commit('Rename the basket heading', wrote.now + 60_000);
  storefront.commit('Move from npm to pnpm', moment(4, 10), MOVE_TO_PNPM);
  const footer = storefront.session('Reword the footer', moment(5, 11));
  const offers = storefront.session('Retitle the offers', moment(9, 16));
  const recent = storefront.session('Retitle recent items, with memory off', moment(9, 17), { memory: false });
  misled(retitle(footer, 'Footer', 'Links', 'Help and contact'));
  misled(retitle(offers, 'Offers', 'Offers', 'This week only'));
  retitle(recent, 'Recent', 'History', 'Recently viewed')
    .bash('pnpm run build', BUILT)
    .reply('The heading reads "Recently viewed", and the build passes.');
  storefront.commit('Reword three headings', recent.now + 60_000);
  return { wrote, misled: footer, misledAgain: offers, passed: recent };
}
