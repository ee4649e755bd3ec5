import { moment, type Project } from '#electron/demo/project.ts';
import { passingStores, queryLog } from '#electron/demo/projects/outputs.ts';
import { SHOP_SKILLS } from '#electron/demo/projects/shop.ts';
import { storePath, storeTest, type Table, tables, testPath } from '#electron/demo/projects/stores.ts';
import type { Transcript } from '#electron/demo/writer/transcript.ts';

const [FIRST, SECOND, LAST] = [tables.slice(0, 6), tables.slice(6, 11), tables.slice(11)];

const SUMMARY = `1. Primary Request and Intent:
   Write tests for every store in src/stores, one file each under test/stores. The user said: never mock the database.

2. Key Technical Concepts:
   - Vitest against a local Postgres, emptied before each test by resetDatabase
   - Soft deletes through deleted_at, and optimistic locking through version

3. Files and Code Sections:
   - test/database.ts: truncates every table
   - src/stores/customer.ts: the pattern that all the stores share
   - Tests are written and passing for ${[...FIRST, ...SECOND].join(', ')}

4. Pending Tasks:
   - Write the tests for the ${LAST.join(', ')} stores, then run the whole suite`;

function testStore(session: Transcript, table: Table, indent: string): void {
  session.read(storePath(table)).write(testPath(table), storeTest(table, indent));
  if (table === 'invoice') {
    session
      .bash('vitest run --pool=threads test/stores', 'error: deadlock detected\n  while truncating "payment"', 1)
      .bash('tail -n 200 logs/postgres.log', queryLog(200))
      .say('Files that run side by side truncate under each other, so they have to run in turn.');
  }
  session.bash('make test ONLY=test/stores', passingStores(tables.slice(0, tables.indexOf(table) + 1)));
}

/** "Use tabs" is not in the summary, and the next file is indented with spaces. */
export function lostRule(shop: Project): Transcript {
  const session = shop
    .session('Write tests for the stores', moment(8, 9), { skills: SHOP_SKILLS })
    .prompt(
      'None of the stores has tests. Write them, one file a store. Always use tabs for indentation. Never mock the database.',
    )
    .think('See what there is, and how a test gets a clean database.')
    .tool('Glob', { pattern: 'src/stores/*.ts' }, tables.map(storePath).join('\n'))
    .read('test/database.ts');
  for (const table of FIRST) testStore(session, table, '\t');
  session
    .reply(`Six of ${tables.length} stores are covered: creating, deleting, paging and conflicts. Shall I go on?`)
    .idle(4)
    .prompt('Yes, these read well. Go on.');
  for (const table of SECOND) testStore(session, table, '\t');
  session
    .reply(`Eleven are done. That leaves ${LAST.join(', ')}.`)
    .idle(2)
    .compact(SUMMARY, { trigger: 'manual', reattach: [...SECOND.slice(-3).map(testPath), storePath('supplier')] })
    .localCommand('/compact', 'Compacted')
    .prompt('Finish the last three.')
    .think('Three stores are left. I no longer have the helper or the pattern in front of me.')
    .read('test/database.ts')
    .read(storePath('customer'));
  for (const table of LAST) testStore(session, table, '  ');
  session
    .reply(`All ${tables.length} stores have tests now, and the suite passes against the real database.`)
    .idle(5)
    .prompt('Why do the last three files look different from the others in my editor?')
    .bash(
      'grep -c "^  " test/stores/*.ts',
      tables.map((table) => `${testPath(table)}:${LAST.includes(table) ? 26 : 0}`).join('\n'),
    )
    .reply(
      'They are indented with two spaces, and the others are not. I know of no rule on that here. Which do you want?',
    );
  shop.commit('Test the stores', session.now + 60_000);
  return session;
}
