import * as fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { fenced, inline, paragraphs, table } from '#shared/report/render/markdown-text.ts';
import { fixture } from '#test/support/fixture.ts';
import { CONTROLS, HOSTILE, HOSTILE_FILE, hostileSession } from './hostile.ts';
import { diffPin, eventPins, exportAll, pinAll } from './support.ts';

/** As GitHub would show it, but with nothing sanitised. */
const rendered = (markdown: string) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });

const tagsOf = (html: string) => [...html.matchAll(/<([a-z!][^\s>]*)/gi)].map(([, tag]) => tag);

const strayTags = (html: string, allowed: string) =>
  [...new Set(tagsOf(html))].filter((tag) => !allowed.split(' ').includes(tag));

test('hostile text does nothing in any format', async () => {
  const folders = fixture();
  const session = hostileSession(folders);
  const service = await folders.open();
  const { id: draft } = await service.call('report.create', { session: session.id });
  const comparison = {
    type: 'comparison',
    session: session.id,
    from: session.requests[0],
    to: session.requests[8],
  } as const;
  for (const pin of [...eventPins(service, session.id), await diffPin(service, session.id, HOSTILE_FILE), comparison]) {
    await service.call('report.pin', { pin });
  }
  await service.call('report.update', { draft, title: HOSTILE, summary: HOSTILE, conclusion: HOSTILE });
  await service.call('report.annotate', {
    draft,
    exhibit: (await service.call('report.drafts', {}))[0].pins[0],
    note: HOSTILE,
  });
  const { html, md, json, everything, report } = await exportAll(service, draft);

  expect(everything).not.toMatch(CONTROLS);
  expect(report.conclusion).toContain('\x1b[2J');
  const text = 'p h1 h2 h3 code ul li blockquote table tr th td';
  const page =
    '!doctype html head meta title style body main div header section article figure figcaption dl dt dd template';
  expect(strayTags(html, `${text} ${page} a b i q span svg g text tspan rect path`)).toEqual([]);
  expect(new Set(html.match(/<[^>]* (?:href|src|on\w+)="[^#]/g))).toEqual(new Set());
  expect(strayTags(rendered(md), `${text} h4 pre strong sub br thead tbody`)).toEqual([]);
  expect(tagsOf(rendered(md)).filter((tag) => tag === 'h1')).toHaveLength(1);
  for (const content of [html, json]) expect((await service.call('report.verify', { content })).ok).toBe(true);
});

test('no mix of Markdown syntax gets out of a sentence, a cell or a fence', () => {
  const syntax = [
    ...'`\\|*_~<>[]()!#@-+=:& \n\t',
    '```',
    '1.',
    'a',
    '<b>',
    '![a](b)',
    'http://a.bc',
    'www.a.bc',
    'a@b.cd',
    '[redacted:key-1]',
    '    ',
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...syntax), maxLength: 14, size: 'max' }), (text) => {
      expect(strayTags(rendered(paragraphs(text)), 'p br code')).toEqual([]);
      expect(tagsOf(rendered(`- x ${inline(text)}`)).filter((tag) => tag !== 'code')).toEqual(['ul', 'li']);
      expect(tagsOf(rendered(fenced('text', [text])))).toEqual(['pre', 'code']);
      const cells = rendered(table({ columns: ['a', 'b'], rows: [[text, 'last']] }));
      expect(strayTags(cells, 'table thead tbody tr th td code')).toEqual([]);
      expect(cells).toContain('<td>last</td>');
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test('a long report still fits a GitHub issue, and says what gave way', async () => {
  const folders = fixture();
  const session = folders.session();
  for (let turn = 0; turn < 12; turn++)
    session.prompt(`${'A long line of prose. '.repeat(25)}\n`.repeat(30)).reply('Yes');
  const service = await folders.open();
  const draft = await pinAll(
    service,
    eventPins(service, session.id, ({ kind }) => kind === 'prompt'),
  );
  await service.call('report.update', { draft, conclusion: 'The end.' });
  const { md, html } = await exportAll(service, draft);
  expect([html.length > 65_536, md.length <= 65_536]).toEqual([true, true]);
  expect(md).toMatch(/Exhibit 12:[\s\S]*Shortened to fit[\s\S]*The end\./);
});

test('no command prints what a terminal would act on', () => {
  const folders = fixture();
  const session = hostileSession(folders);
  const { id, requests } = session;
  const report = folders.path('report.html');
  const commands = [
    ['sessions'],
    ['events', id],
    ['events', id, '--json'],
    ['findings'],
    ['search', 'owned'],
    ['context', id, '--at', requests[8]],
    ['requests', id],
    ['compactions', id],
    ['files', id],
    ['diff', id, HOSTILE_FILE],
    ['trace', id, 'document.title'],
    ['memory', id],
    ['report', id, '--format', 'md'],
    ['report', id, '--preview', '--redact', HOSTILE.split('\n')[3]],
    ['report', id, '--out', report],
    ['verify', report],
    ['forget', id, '--yes'],
  ];
  for (const command of commands) {
    const { status, stdout, stderr } = folders.cli(...command);
    expect([status, stdout.length > 1], `${command[0]} ${stderr}`).toEqual([0, true]);
    expect(stdout + stderr, command[0]).not.toMatch(CONTROLS);
  }
  const { status, stderr } = folders.cli('events', HOSTILE);
  expect([status, CONTROLS.test(stderr)]).toEqual([2, false]);
}, 180_000);
