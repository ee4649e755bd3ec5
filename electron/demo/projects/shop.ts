import type { Files } from '#electron/demo/project.ts';
import { storePath, storeSource, tables } from './stores.ts';

export const ORDER = 'src/service/order.ts';
export const TAX = 'src/service/tax.ts';
export const CHECKOUT = 'src/service/checkout.ts';

export const OLD_TOTAL = `export function calculateTotal(items: Item[]): number {
	return items.reduce((sum, item) => sum + item.priceCents * item.quantity, 0);
}`;

export const SHOP: Files = {
  'CLAUDE.md': `# Shop

The order and payment back end of a small web shop.

- Money is held in whole cents.
- Business rules live in src/service, and SQL in src/stores.
- Tests run with \`make test\`, against a local Postgres.
`,
  Makefile: 'test:\n\tvitest run $(ONLY)\n\ncoverage:\n\tvitest run --coverage\n\ncheck:\n\ttsc --noEmit\n',
  [ORDER]: `import { db } from '../db/client';
import { Conflict, NotFound } from '../errors';
import type { Item, Order } from '../types';

${OLD_TOTAL}

export async function loadOrder(id: string): Promise<Order> {
	const row = await db.maybeOne('select document from orders where id = $1', [id]);
	if (!row) {
		throw new NotFound('order', id);
	}
	return row.json('document');
}

export async function cancelOrder(id: string, reason: string): Promise<void> {
	const order = await loadOrder(id);
	if (order.state === 'shipped') {
		throw new Conflict('order', id);
	}
	await db.none('update orders set state = $2, reason = $3 where id = $1', [id, 'cancelled', reason]);
}
`,
  [TAX]: `import type { Item } from '../types';

const RATES: Record<Item['taxClass'], number> = { standard: 0.2, reduced: 0.05, zero: 0 };

export function taxFor(items: Item[]): number {
	const exact = items.reduce((sum, item) => sum + item.priceCents * item.quantity * RATES[item.taxClass], 0);
	return Math.round(exact);
}
`,
  [CHECKOUT]: `import { createInvoice } from '../stores/invoice';
import { createPayment } from '../stores/payment';
import type { Gateway, Order } from '../types';
import { calculateTotal } from './order';
import { taxFor } from './tax';

export async function checkOut(order: Order, gateway: Gateway): Promise<void> {
	const totalCents = calculateTotal(order.items) + taxFor(order.items);
	const reference = await gateway.charge(order.id, totalCents);
	await createPayment({ orderId: order.id, provider: gateway.name, reference, amountCents: totalCents });
	await createInvoice({ orderId: order.id, number: reference, issuedAt: new Date().toISOString(), totalCents });
}
`,
  'src/types.ts': `export interface Item {
	sku: string;
	priceCents: number;
	quantity: number;
	taxClass: 'standard' | 'reduced' | 'zero';
}

export interface Order {
	id: string;
	state: 'open' | 'paid' | 'shipped' | 'cancelled';
	items: Item[];
}

export interface Gateway {
	name: string;
	charge(orderId: string, cents: number): Promise<string>;
}
`,
  'test/database.ts': `import { db } from '../src/db/client';

export async function resetDatabase(): Promise<void> {
	await db.none('truncate ${tables.join(', ')} cascade');
}
`,
  ...Object.fromEntries(tables.map((table) => [storePath(table), storeSource(table)])),
};

export const SHOP_SKILLS = {
  migration: 'Writes a numbered SQL migration with its rollback, and checks both against a copy of the schema.',
  release: 'Drafts release notes from the commits since the last tag, and lists the migrations that they need.',
  'review-sql': 'Looks over changed queries for missing indexes, unbounded results and locks held too long.',
};
