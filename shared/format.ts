/** How figures are written in the window, the command line and reports. An unknown figure is a dash, never zero. */

const UNKNOWN = '–';

const known =
  (format: (value: number) => string) =>
  (value: number | null | undefined): string =>
    value === null || value === undefined || !Number.isFinite(value) ? UNKNOWN : format(value);

/** Made on first use: loading the locale's data would slow the start of every command. */
function numberFormat(options: Intl.NumberFormatOptions): (value: number) => string {
  let made: Intl.NumberFormat | undefined;
  return (value) => {
    made ??= new Intl.NumberFormat('en-US', options);
    return made.format(value);
  };
}

const whole = numberFormat({ maximumFractionDigits: 0 });
const compact = numberFormat({ notation: 'compact', maximumSignificantDigits: 3 });
const dollars = numberFormat({ style: 'currency', currency: 'USD' });
const two = (value: number): string => String(value).padStart(2, '0');

/** `12,345` */
export const formatCount = known(whole);

/** `950`, `12.3k`, `1.2M` */
export const formatTokens = known((tokens) => compact(Math.round(tokens)).replace('K', 'k'));

/** `+950`, `−12.3k` */
export const formatChange = known((tokens) => `${tokens < 0 ? '−' : '+'}${formatTokens(Math.abs(tokens))}`);

/** `812 B`, `4.2 MB` */
export const formatBytes = known((bytes) =>
  compact(bytes).replace(/[KMBT]?$/, (unit) => ` ${{ K: 'k', B: 'G' }[unit] ?? unit}B`),
);

/** A share from 0 to 1: `42%`, `<1%` */
export const formatPercent = known((share) => (share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`));

/** `$1.24`, `<$0.01` */
export const formatDollars = known((amount) => (amount > 0 && amount < 0.005 ? '<$0.01' : dollars(amount)));

/** Milliseconds: `340 ms`, `12 s`, `5 min 3 s`, `2 h 10 min`, `3 d 4 h` */
export const formatDuration = known((milliseconds) => {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  const parts = [
    [Math.floor(seconds / 86_400), 'd'],
    [Math.floor(seconds / 3600) % 24, 'h'],
    [Math.floor(seconds / 60) % 60, 'min'],
    [seconds % 60, 's'],
  ] as const;
  const first = parts.findIndex(([amount]) => amount > 0);
  return parts
    .slice(first, first + 2)
    .flatMap(([amount, unit]) => (amount > 0 ? `${amount} ${unit}` : []))
    .join(' ');
});

/** Local time: `14:03:09` */
export const formatTime = known((time) => {
  const date = new Date(time);
  return [date.getHours(), date.getMinutes(), date.getSeconds()].map(two).join(':');
});

/** Local date: `2026-03-09` */
export const formatDate = known((time) => {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(two).join('-');
});

/** `2026-03-09 14:03` */
export const formatDateTime = known((time) => `${formatDate(time)} ${formatTime(time).slice(0, 5)}`);

/** `just now`, `5 min ago`, `3 d ago`; the date after a week. */
export const formatAgo = known((time) => {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < -1 || minutes >= 7 * 24 * 60) return formatDate(time);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} d ago`;
});

/** `1 file`, `1,204 files` */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;
