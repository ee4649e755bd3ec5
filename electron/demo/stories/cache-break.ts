import { moment, type Project } from '#electron/demo/project.ts';
import { POSTGRES_TOOLS, passingStores, queryLog } from '#electron/demo/projects/outputs.ts';
import { SHOP_SKILLS } from '#electron/demo/projects/shop.ts';
import { storePath, tables, testPath } from '#electron/demo/projects/stores.ts';
import type { Transcript } from '#electron/demo/writer/transcript.ts';

const MIGRATION = 'migrations/015-stock-index.sql';
const INDEX = 'create index stock_by_product on stock (product_id, id desc);\n';
const QUERY = "select * from stock where product_id = 'p1' and deleted_at is null order by id desc limit 51";

const SLOW_PLAN = `Limit (actual time=612.4..612.5 rows=51)
  ->  Sort (actual time=612.4..612.4 rows=51)
        ->  Seq Scan on stock (actual time=0.9..598.1 rows=214)
              Rows Removed by Filter: 2841377`;

const FAST_PLAN = `Limit (actual time=0.04..0.19 rows=51)
  ->  Index Scan using stock_by_product on stock (actual time=0.04..0.18 rows=51)`;

function diagnose(shop: Project, session: Transcript): void {
  session
    .prompt('The product page takes most of a second. Find out why.')
    .bash('tail -n 300 logs/postgres.log', queryLog(300))
    .think('Every slow line is on stock.')
    .tool('Grep', { pattern: 'order by id desc' }, shop.grep('order by id desc', tables.map(storePath)));
  for (const table of tables.slice(4).toReversed()) session.read(storePath(table));
  session
    .say('Was it as slow yesterday?')
    .bash('zcat logs/postgres.log.1.gz | tail -n 260', queryLog(260))
    .read(testPath('stock'))
    .write(MIGRATION, INDEX)
    .bash('make test', passingStores(tables))
    .reply(`\`listStock\` filters on \`product_id\`, which has no index. \`${MIGRATION}\` adds one.`)
    .changeOnDisk(MIGRATION, INDEX.replace('index', 'index concurrently'))
    .idle(1)
    .prompt('I made it concurrent. Is that safe here?')
    .remind(MIGRATION)
    .bash('grep -n "begin" scripts/migrate.sh', '', 1)
    .reply('Yes. A concurrent build cannot run in a transaction, and the migration script opens none.');
}

/** A reminder keeps the prefix. A lunch break, a new MCP server and a change of model each lose it. */
export function cacheBreak(shop: Project): Transcript {
  const session = shop.session('Speed up the stock query', moment(11, 11), {
    skills: SHOP_SKILLS,
    lifetime: '5m',
    model: 'claude-fable-5-1',
  });
  diagnose(shop, session);
  session.idle(24).prompt('Back again. Do any other stores have the same gap?');
  for (const table of tables.slice(0, 4)) session.read(storePath(table));
  session
    .reply('They filter the same way, but their tables are small, and the log shows none of them over 10 ms.')
    .idle(2)
    .changeTools({ add: POSTGRES_TOOLS })
    .prompt('I connected the staging database. Check the plan before and after.')
    .tool('mcp__postgres__explain', { sql: QUERY }, SLOW_PLAN)
    .bash(`scripts/migrate.sh staging ${MIGRATION}`, 'CREATE INDEX')
    .tool('mcp__postgres__explain', { sql: QUERY }, FAST_PLAN)
    .reply(
      '| | Plan | Time |\n|---|---|---|\n| Before | Scan of 2.8 million rows | 612 ms |\n| After | Index scan | 0.2 ms |',
    )
    .idle(1)
    .switchModel('claude-opus-5-5')
    .prompt('Draft the commit message.')
    .bash('git status --short', `?? ${MIGRATION}`)
    .reply('Index stock by product\n\nListing the stock of one product scanned the whole table, and took 600 ms.');
  shop.commit('Index stock by product', session.now + 60_000);
  return session;
}
