export const OLD_LINE = 'return items.reduce((sum, item) => sum + item.price, 0);';

export const NEW_LINE = 'return applyDiscount(subtotalOf(items), code);';

const order = (body: string) =>
  `import { db } from './db';\n\nexport function calculateTotal(items) {\n\t${body}\n}\n\nexport const load = (id) => db.find(id);\n`;

export const [OLD, NEW] = [order(OLD_LINE), order(NEW_LINE)];

/** A reply that suggests a change to the old text. */
export const PATCH = `In \`calculateTotal\`:\n\n\`\`\`diff\n-\t${OLD_LINE}\n+\treturn Math.round(sumOfPrices(items));\n\`\`\`\n`;

export const rows = (count: number) => Array.from({ length: count }, (_, at) => `row ${at + 1}\n`).join('');
