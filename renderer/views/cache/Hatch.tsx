import type { ReactNode } from 'react';

/** The `--hatch` token as an SVG pattern, for `fill="url(#id)"`. */
export function Hatch({ id }: { id: string }): ReactNode {
  return (
    <pattern id={id} width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <path d="M1 0V6" stroke="var(--hatch-line)" strokeWidth={1.5} />
    </pattern>
  );
}
