export const STATUS_LABELS = {
  altered: 'altered',
  unavailable: 'source not available',
  attested: 'attested by the author',
  confirmed: 'confirmed',
} as const;

export type Status = keyof typeof STATUS_LABELS;

export interface Check {
  status: Status;
  /** What was checked. */
  subject: string;
  /** Empty where the status says it all. It never quotes the source, which may hold what the report hides. */
  reason: string;
}

export interface ExhibitVerdict {
  number: number;
  claim: string;
  status: Status;
  checks: Check[];
  /** Whether the verifier's own analysis raises the same finding; null for other exhibits, or without the source. */
  reproduced: boolean | null;
}

export interface Verification {
  /** False if anything was found altered. */
  ok: boolean;
  /** Null where the file is too damaged to read. */
  seal: string | null;
  /** Signs that the file was edited after export. */
  problems: string[];
  exhibits: ExhibitVerdict[];
  /** Of the timeline, and of what the report says about its sessions. */
  background: Check[];
}

export function conclusionOf({ ok, exhibits }: Verification): string {
  if (!ok) return 'Failed: this report was altered.';
  const tally = [...Map.groupBy(exhibits, ({ status }) => status)].map(
    ([status, same]) => `${same.length} ${STATUS_LABELS[status]}`,
  );
  const lacking = exhibits.some(({ status }) => status === 'unavailable');
  const advice = lacking ? ' To check the excerpts too, ask the author for the transcripts.' : '';
  return `The report matches its seal. Exhibits: ${tally.join(', ') || 'none'}.${advice}`;
}

const describeCheck = ({ subject, status, reason }: Check): string =>
  `${subject}: ${STATUS_LABELS[status]}${reason && ` (${reason})`}`;

/** What is wrong outside the exhibits. */
export const faultsOf = ({ problems, background }: Verification): string[] => [
  ...problems,
  ...background.filter(({ status }) => status === 'altered').map((check) => `${describeCheck(check)}.`),
];

export function describeVerdict({ checks, reproduced }: ExhibitVerdict): string[] {
  const claim = reproduced
    ? 'Afterimage raises the same finding here'
    : 'Afterimage does not raise this finding here, so it rests on the author';
  const alike = [...Map.groupBy(checks, ({ status, reason }) => status + reason).values()].flatMap((same) =>
    same
      .slice(0, 1)
      .map((check) => ({ ...check, subject: [...new Set(same.map(({ subject }) => subject))].join(', ') })),
  );
  return [...alike.map(describeCheck), ...(reproduced === null ? [] : [`The claim: ${claim}`])];
}
