import { moment, type Project } from '#electron/demo/project.ts';
import { passingTests } from '#electron/demo/projects/outputs.ts';
import { CHECKOUT, ORDER, SHOP_SKILLS, TAX } from '#electron/demo/projects/shop.ts';
import { storePath } from '#electron/demo/projects/stores.ts';
import type { Transcript } from '#electron/demo/writer/transcript.ts';

const TEST_FILE = 'test/tax.test.ts';

const TEST = `import { expect, it } from 'vitest';
import { taxFor } from '../src/service/tax';

const line = (priceCents: number) => ({ sku: 'tea', priceCents, quantity: 1, taxClass: 'reduced' as const });

it('rounds each line before adding', () => {
	expect(taxFor([line(130), line(130), line(130)])).toBe(21);
});
`;

/** Nothing goes wrong. */
export function healthy(shop: Project): Transcript {
  const session = shop
    .session('Round tax on each line', moment(1, 10), { skills: SHOP_SKILLS })
    .prompt('An invoice with three teas at 1.30 shows 0.07 tax on each line but 0.20 in the total. Why?')
    .think('Three lines of 6.5 cents. Rounded one by one they make 21; added first they make 19.5, so 20.')
    .tool('Grep', { pattern: 'taxFor' }, shop.grep('taxFor', [TAX, CHECKOUT, ORDER]))
    .parallel((model) => model.read(TAX).read(CHECKOUT))
    .read(storePath('invoice'))
    .reply(
      '`taxFor` adds the exact amounts and rounds once: 19.5 becomes 20. The invoice rounds each line: 3 × 7 = 21.',
    )
    .idle(2)
    .prompt('The lines are right. Make the total agree with them, with a test.')
    .say('The test first, to see it fail.')
    .write(TEST_FILE, TEST)
    .bash(`make test ONLY=${TEST_FILE}`, ' × rounds each line before adding\n   expected 20 to be 21', 1)
    .edit(
      TAX,
      shop.read(TAX).split('\n').slice(5, 7).join('\n'),
      '\tconst lineTax = (item: Item) => Math.round(item.priceCents * item.quantity * RATES[item.taxClass]);\n\treturn items.reduce((sum, item) => sum + lineTax(item), 0);',
    )
    .bash('make test', passingTests({ [TEST_FILE]: ['rounds each line before adding'] }))
    .bash('make check', 'tsc --noEmit')
    .reply('Tax is now rounded on each line and then added, so the three teas come to **0.21**. The new test passes.')
    .prompt('Does that change refunds?')
    .read(storePath('refund'))
    .reply('No. A refund stores the amount it is given, and never works out tax.');
  shop.commit('Round tax on each line', session.now + 60_000);
  return session;
}
