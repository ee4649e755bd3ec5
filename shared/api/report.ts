import { z } from 'zod';
import type { DraftExhibit, DraftSettings } from '#shared/report/draft.ts';
import type { Omission } from '#shared/report/model.ts';
import { OMISSIONS } from '#shared/report/omissions.ts';
import { pinSchema } from '#shared/report/pin.ts';
import type { Secret } from '#shared/report/redaction/span.ts';
import type { Verification } from '#shared/report/verification.ts';
import { method } from './method.ts';

export const REPORT_FORMATS = ['html', 'md', 'json'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface DraftSummary {
  id: string;
  title: string;
  updated: number;
  /** The `pinId` of each exhibit. */
  pins: string[];
}

export type ExhibitOutline = Pick<
  DraftExhibit,
  'id' | 'kind' | 'severity' | 'claim' | 'evidence' | 'note' | 'expanded' | 'sessions' | 'source'
>;

export interface DraftOutline extends DraftSettings {
  id: string;
  exhibits: ExhibitOutline[];
}

/** It holds the secret itself, so it is for the author alone. */
export interface Redaction extends Secret {
  placeholder: string;
  /** Such as "Title" and "Exhibit 2". */
  places: string[];
}

export interface Preview {
  html: string;
  redactions: Redaction[];
  omissions: { reason: Omission; caption: string; exhibit: number }[];
}

export interface ExportedReport {
  name: string;
  mime: string;
  content: string;
  seal: string;
}

const draft = z.string();
const exhibit = z.string();
const values = z.array(z.string().min(1));

export const reportMethods = {
  /** The one that was changed or opened last comes first, and takes new pins. */
  'report.drafts': method<DraftSummary[]>()({}),
  'report.draft': method<DraftOutline | null>()({ draft }),
  /** With `session`: a draft made from its findings. */
  'report.create': method<DraftSummary>()({ session: z.string().optional() }),
  /** With nothing to change, it only makes the draft the current one. `order` lists the exhibits' ids. */
  'report.update': method<null>()({
    draft,
    title: z.string().optional(),
    summary: z.string().optional(),
    conclusion: z.string().optional(),
    redact: z.boolean().optional(),
    include: z.array(z.enum(OMISSIONS)).optional(),
    terms: values.optional(),
    shown: values.optional(),
    order: values.optional(),
  }),
  'report.delete': method<null>()({ draft }),
  /** Adds to the current draft, which is begun if there is none. */
  'report.pin': method<DraftSummary>()({ pin: pinSchema }),
  'report.unpin': method<null>()({ draft, exhibit }),
  'report.annotate': method<null>()({ draft, exhibit, note: z.string().optional(), expanded: z.boolean().optional() }),
  'report.preview': method<Preview>()({ draft }),
  'report.export': method<ExportedReport>()({ draft, format: z.enum(REPORT_FORMATS) }),
  /** `content` is an HTML or JSON report. `seal` is one that the author sent by another way. */
  'report.verify': method<Verification>()({ content: z.string(), seal: z.string().optional() }),
};
