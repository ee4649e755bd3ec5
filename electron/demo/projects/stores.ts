/** The shop's data layer: one store a table, alike enough to be written from a pattern. */

const TABLES = {
  customer: ['email', 'displayName', 'locale', 'marketingConsent'],
  address: ['customerId', 'street', 'postcode', 'countryCode'],
  product: ['sku', 'title', 'priceCents', 'taxClass'],
  cart: ['customerId', 'currency', 'couponCode', 'expiresAt'],
  invoice: ['orderId', 'number', 'issuedAt', 'totalCents'],
  payment: ['orderId', 'provider', 'reference', 'amountCents'],
  refund: ['paymentId', 'reason', 'amountCents', 'approvedBy'],
  shipment: ['orderId', 'carrier', 'trackingCode', 'dispatchedAt'],
  coupon: ['code', 'percentOff', 'validUntil', 'maxUses'],
  review: ['productId', 'customerId', 'stars', 'body'],
  supplier: ['name', 'countryCode', 'leadTimeDays', 'contactEmail'],
  warehouse: ['code', 'city', 'capacity', 'timeZone'],
  stock: ['productId', 'warehouseId', 'onHand', 'reserved'],
  wishlist: ['customerId', 'title', 'shareToken', 'visibility'],
} as const;

export type Table = keyof typeof TABLES;

export const tables = Object.keys(TABLES) as Table[];

export const storePath = (table: Table): string => `src/stores/${table}.ts`;

export const testPath = (table: Table): string => `test/stores/${table}.test.ts`;

const typeName = (table: Table): string => table.replace(/^./, (first) => first.toUpperCase());

const column = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

const isNumber = (field: string): boolean => /Cents|Off|Uses|stars|Days|capacity|onHand|reserved/.test(field);

export function storeSource(table: Table): string {
  const [name, fields] = [typeName(table), TABLES[table]];
  const [key] = fields;
  return `import { db, type Page, type Row } from '../db/client';
import { Conflict, NotFound } from '../errors';

export interface ${name} {
	id: string;
	version: number;
${fields.map((field) => `\t${field}: ${isNumber(field) ? 'number' : 'string'};`).join('\n')}
}

export type ${name}Fields = Omit<${name}, 'id' | 'version'>;

const COLUMNS = 'id, version, ${fields.map(column).join(', ')}';

function fromRow(row: Row): ${name} {
	return {
		id: row.text('id'),
		version: row.integer('version'),
${fields.map((field) => `\t\t${field}: row.${isNumber(field) ? 'integer' : 'text'}('${column(field)}'),`).join('\n')}
	};
}

export async function create${name}(fields: ${name}Fields): Promise<${name}> {
	const row = await db.one(
		\`insert into ${table} (${fields.map(column).join(', ')}) values ($1, $2, $3, $4) returning \${COLUMNS}\`,
		[${fields.map((field) => `fields.${field}`).join(', ')}],
	);
	return fromRow(row);
}

export async function get${name}(id: string): Promise<${name}> {
	const row = await db.maybeOne(\`select \${COLUMNS} from ${table} where id = $1 and deleted_at is null\`, [id]);
	if (!row) {
		throw new NotFound('${table}', id);
	}
	return fromRow(row);
}

/** Newest first. Pass the last id of one page to get the next. */
export async function list${name}(${key}: string, after?: string, limit = 50): Promise<Page<${name}>> {
	const rows = await db.many(
		\`select \${COLUMNS} from ${table}
		where ${column(key)} = $1 and deleted_at is null and ($2::text is null or id < $2)
		order by id desc limit $3\`,
		[${key}, after ?? null, limit + 1],
	);
	return { items: rows.slice(0, limit).map(fromRow), more: rows.length > limit };
}

/** Fails if someone else has saved since \`current\` was read. */
export async function update${name}(current: ${name}, changes: Partial<${name}Fields>): Promise<${name}> {
	const next = { ...current, ...changes };
	const row = await db.maybeOne(
		\`update ${table} set ${fields.map((field, at) => `${column(field)} = $${at + 3}`).join(', ')}, version = version + 1
		where id = $1 and version = $2 returning \${COLUMNS}\`,
		[current.id, current.version, ${fields.map((field) => `next.${field}`).join(', ')}],
	);
	if (!row) {
		throw new Conflict('${table}', current.id);
	}
	return fromRow(row);
}

export async function delete${name}(id: string): Promise<void> {
	await db.none('update ${table} set deleted_at = now() where id = $1', [id]);
}
`;
}

export const STORE_CASES = [
  'reads back what it created',
  'hides a deleted row',
  'pages newest first',
  'refuses an update from an old version',
] as const;

export function storeTest(table: Table, indent: string): string {
  const [name, fields] = [typeName(table), TABLES[table]];
  const [key] = fields;
  const [reads, hides, pages, refuses] = STORE_CASES;
  return `import { beforeEach, describe, expect, it } from 'vitest';
import { Conflict, NotFound } from '../../src/errors';
import { create${name}, delete${name}, get${name}, list${name}, update${name} } from '../../src/stores/${table}';
import { resetDatabase } from '../database';

const fields = {
${fields.map((field, at) => `\t${field}: ${isNumber(field) ? 10 * (at + 1) : `'${column(field)}-1'`},`).join('\n')}
};

describe('${table} store', () => {
	beforeEach(resetDatabase);

	it('${reads}', async () => {
		const { id } = await create${name}(fields);
		expect(await get${name}(id)).toMatchObject(fields);
	});

	it('${hides}', async () => {
		const { id } = await create${name}(fields);
		await delete${name}(id);
		await expect(get${name}(id)).rejects.toThrow(NotFound);
	});

	it('${pages}', async () => {
		const older = await create${name}(fields);
		const newer = await create${name}(fields);
		const page = await list${name}(fields.${key}, undefined, 1);
		expect(page).toEqual({ items: [newer], more: true });
		expect((await list${name}(fields.${key}, newer.id)).items).toEqual([older]);
	});

	it('${refuses}', async () => {
		const created = await create${name}(fields);
		await update${name}(created, { ${key}: 'changed' });
		await expect(update${name}(created, { ${key}: 'too late' })).rejects.toThrow(Conflict);
	});
});
`.replaceAll('\t', indent);
}
