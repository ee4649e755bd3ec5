import type { Exhibit, Report, ReportedSession } from '#shared/report/model.ts';
import { sortedJson } from '#shared/transcript/json.ts';
import { blockHtml } from './html-blocks.ts';
import { html, type Markup, prose, verbatim } from './markup.ts';
import { STYLE } from './style.ts';
import {
  byline,
  EVIDENCE_KEY,
  exhibitLabels,
  exhibitReference,
  HEADINGS,
  NOTHING_UNVERIFIED,
  redactionNotice,
  sessionFacts,
  timelineTimes,
} from './wording.ts';

/** Where the page keeps the report that it was drawn from. */
export const EMBEDDED_REPORT = /<template id="afterimage-report">([^<]*)<\/template>/;

const section = (heading: string, content: Markup | Markup[] | false): Markup =>
  html`${content && html`<section><h2>${heading}</h2>\n${content}</section>\n`}`;

const paragraphs = (text: string): Markup[] => text.split(/\n\s*\n/).map((part) => html`<p>${prose(part)}</p>`);

const list = (items: string[]): Markup => html`<ul>${items.map((item) => html`<li>${prose(item)}</li>\n`)}</ul>`;

function timeline(report: Report): Markup {
  const times = timelineTimes(report);
  const rows = report.timeline.map(({ what, quote, exhibit }, index) => {
    const quoted = quote && html`<q>${verbatim(quote.text)}</q>`;
    return html`<tr><td>${times[index] ?? ''}</td><td>${prose(what)}${quoted}</td><td><a href="#exhibit-${exhibit}">Exhibit ${exhibit}</a></td></tr>\n`;
  });
  return html`<table class="timeline" role="presentation">\n${rows}</table>`;
}

export function exhibitHtml(exhibit: Exhibit, index: number): Markup {
  const { claim, detail, note, blocks } = exhibit;
  const tags = exhibitLabels(exhibit).map((label) => html`<span class="tag ${label}">${label}</span>`);
  return html`<article id="exhibit-${index + 1}"><header><b>Exhibit ${index + 1}</b>${tags}<h3>${prose(claim)}</h3></header>
${detail && html`<p>${prose(detail)}</p>`}${note && html`<blockquote><p><span class="muted">Author's note:</span> ${prose(note)}</p></blockquote>`}
${blocks.map(blockHtml)}<p class="source">${verbatim(exhibitReference(exhibit))}</p></article>\n`;
}

function environment(session: ReportedSession): Markup {
  const facts = sessionFacts(session).map(([name, value]) => html`<dt>${name}</dt><dd>${verbatim(value)}</dd>\n`);
  return html`<h3>${verbatim(session.title)}</h3><dl>${facts}</dl>`;
}

const checking = (report: Report): Markup =>
  html`<p class="small"><code>afterimage verify FILE</code>, on the HTML or JSON form of this report, checks that its text is unchanged and compares each excerpt with the transcripts. ${redactionNotice(report)}</p>
<p class="small muted">${EVIDENCE_KEY}</p>
<p class="source">${report.generator} · seal ${report.seal}</p>`;

/** One file with no script, which asks for nothing else. */
export function renderHtml(report: Report): string {
  const { title, summary, exhibits, unverified, actions, conclusion, sessions } = report;
  const sections = [
    section(HEADINGS.summary, summary !== '' && html`<div class="lead">${paragraphs(summary)}</div>`),
    section(HEADINGS.timeline, report.timeline.length > 0 && timeline(report)),
    section(HEADINGS.exhibits, exhibits.length > 0 && exhibits.map(exhibitHtml)),
    section(
      HEADINGS.unverified,
      unverified.length > 0 ? list(unverified) : exhibits.length > 0 && html`<p>${NOTHING_UNVERIFIED}</p>`,
    ),
    section(HEADINGS.actions, actions.length > 0 && list(actions)),
    section(HEADINGS.conclusion, conclusion !== '' && paragraphs(conclusion)),
    section(HEADINGS.sessions, sessions.length > 0 && sessions.map(environment)),
    section(HEADINGS.checking, checking(report)),
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${STYLE}
</head>
<body>
<main><div class="page">
<header><p class="small muted">Afterimage evidence report</p><h1>${prose(title)}</h1><p class="small muted">${verbatim(byline(report))}</p></header>
${sections}</div></main>
<template id="afterimage-report">${sortedJson(report)}</template>
</body>
</html>
`.source;
}
