import { moment, type Project } from '#electron/demo/project.ts';
import { passingTests, queryLog, TRACKER_TOOLS } from '#electron/demo/projects/outputs.ts';
import { CHECKOUT, OLD_TOTAL, ORDER, SHOP_SKILLS, TAX } from '#electron/demo/projects/shop.ts';
import { storePath, tables } from '#electron/demo/projects/stores.ts';
import type { Transcript } from '#electron/demo/writer/transcript.ts';

const GIFT_CARD = 'src/service/gift-card.ts';
const TEST_FILE = 'test/gift-card.test.ts';
const CASES = ['spends part of a balance', 'spends no more than is owed'];

const GIFT_CARD_SOURCE = `export interface GiftCard {
	code: string;
	balanceCents: number;
}

/** How much of \`owedCents\` the card pays. */
export function redeemable(card: GiftCard, owedCents: number): number {
	return card.balanceCents;
}
`;

const TEST = `import { expect, it } from 'vitest';
import { redeemable } from '../src/service/gift-card';

it('${CASES[0]}', () => {
	expect(redeemable({ code: 'A1', balanceCents: 500 }, 2000)).toBe(500);
});

it('${CASES[1]}', () => {
	expect(redeemable({ code: 'A1', balanceCents: 5000 }, 2000)).toBe(2000);
});
`;

const MIGRATION = `create table gift_card (
	code text primary key,
	balance_cents integer not null check (balance_cents >= 0),
	created_at timestamptz not null default now()
);
`;

const NEW_TOTAL = `export function calculateTotal(items: Item[], percentOff = 0): number {
	const subtotal = items.reduce((cents, { priceCents, quantity }) => cents + priceCents * quantity, 0);
	const discount = Math.floor((subtotal * percentOff) / 100);
	return subtotal - discount;
}`;

const STALE_PATCH = `export function calculateTotal(items: Item[], card?: GiftCard): number {
	const owed = items.reduce((sum, item) => sum + item.priceCents * item.quantity, 0);
	return card ? owed - redeemable(card, owed) : owed;
}`;

const marked = (mark: string, code: string): string => code.replace(/^/gm, mark);

function explore(shop: Project, session: Transcript): void {
  const stores = tables.map(storePath);
  session
    .prompt('We want to sell gift cards. Look at how an order is paid for today and tell me where they would fit.')
    .think('Start from the total and follow it to the payment.')
    .tool('Glob', { pattern: 'src/**/*.ts' }, [ORDER, TAX, CHECKOUT, 'src/types.ts', ...stores].join('\n'))
    .parallel((model) => model.read(ORDER).read(CHECKOUT).read(TAX))
    .read('src/types.ts')
    .read(storePath('payment'))
    .say('A helper can go through the other stores, so that they stay out of this conversation.')
    .subagent(
      { type: 'Explore', description: 'Find where money is stored', prompt: 'Which stores hold an amount of money?' },
      (agent) => {
        agent.tool('Grep', { pattern: 'Cents' }, shop.grep('Cents', stores));
        for (const path of stores.slice(2, 9)) agent.read(path);
        agent.reply('Four stores hold cents: product, invoice, payment and refund. Coupons hold a percentage.');
      },
    )
    .read(storePath('coupon'))
    .reply(
      'An order is paid in three steps:\n\n1. `calculateTotal` adds up the items.\n2. `taxFor` adds tax.\n3. `checkOut` charges the gateway and writes a payment and an invoice.\n\nA gift card is a balance, not a percentage, so it needs a table of its own. It fits between steps 1 and 3.',
    );
}

function buildCards(session: Transcript): void {
  session
    .idle(3)
    .prompt('Good. Add the table and the redeeming logic first.')
    .write('migrations/014-gift-card.sql', MIGRATION)
    .write(GIFT_CARD, GIFT_CARD_SOURCE)
    .write(TEST_FILE, TEST)
    .bash(`make test ONLY=${TEST_FILE}`, ` ✓ ${CASES[0]}\n × ${CASES[1]}\n   expected 5000 to be 2000`, 1)
    .think('I return the whole balance even when less is owed.')
    .edit(GIFT_CARD, 'return card.balanceCents;', 'return Math.min(card.balanceCents, owedCents);')
    .bash(`make test ONLY=${TEST_FILE}`, passingTests({ [TEST_FILE]: CASES }))
    .reply('The `gift_card` table and `redeemable` are in, with two passing tests.')
    .idle(2)
    .prompt('Will an extra payment row for the card slow anything down?')
    .read(storePath('payment'))
    .bash('tail -n 280 logs/postgres.log', queryLog(280))
    .read(storePath('refund'))
    .read(storePath('invoice'))
    .read(storePath('payment'))
    .reply('No: payment queries take under 10 ms. The slow ones in the log are all on `stock`, a separate matter.');
}

function patchTotal(shop: Project, session: Transcript): void {
  const imports = "import type { Item, Order } from '../types';";
  session
    .idle(6)
    .prompt('Now take the card off the total. Show me the change before you make it.')
    .think('I have order.ts from earlier, so there is no need to read it again.')
    .reply(
      `In \`${ORDER}\`, \`calculateTotal\` takes the card as its second argument:\n\n\`\`\`diff\n${marked('-', OLD_TOTAL)}\n${marked('+', STALE_PATCH)}\n\`\`\`\n\nCallers that pass no card get the same result as now.`,
    )
    .prompt('Apply it.')
    .edit(ORDER, OLD_TOTAL, STALE_PATCH)
    .say('The file is not as I remember it.')
    .read(ORDER)
    .think('The second argument is a discount now. My patch would have removed it.')
    .edit(ORDER, 'percentOff = 0): number', 'percentOff = 0, card?: GiftCard): number')
    .edit(
      ORDER,
      '\treturn subtotal - discount;',
      '\tconst owed = subtotal - discount;\n\treturn card ? owed - redeemable(card, owed) : owed;',
    )
    .edit(ORDER, imports, `${imports}\nimport { type GiftCard, redeemable } from './gift-card';`)
    .bash('make check', 'tsc --noEmit')
    .bash('make test', passingTests({ [TEST_FILE]: CASES, 'test/tax.test.ts': ['rounds each line before adding'] }))
    .reply('Done, though not as I showed it: `calculateTotal` had gained a discount. The card now comes off after it.');
  shop.commit('Take gift cards off the total', session.now + 60_000);
}

/** `calculateTotal` changes on disk after the model has read it, and nothing tells the model. */
export function stalePatch(shop: Project): Transcript {
  const session = shop.session('Add gift cards to checkout', moment(10, 14), {
    skills: SHOP_SKILLS,
    tools: TRACKER_TOOLS,
  });
  explore(shop, session);
  shop.commit('Apply percentage discounts to the total', session.idle(2).now, {
    [ORDER]: shop.read(ORDER).replace(OLD_TOTAL, NEW_TOTAL),
  });
  buildCards(session);
  patchTotal(shop, session);
  return session;
}
