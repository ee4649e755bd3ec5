import { common, createLowlight } from 'lowlight';
import type { ReactNode } from 'react';

const lowlight = createLowlight(common);

type Nodes = ReturnType<typeof lowlight.highlight>['children'];

const render = (nodes: Nodes): ReactNode =>
  nodes.map((node, at) =>
    node.type === 'element' ? (
      <span key={at} data-token={String(node.properties.className).replace(/^hljs-|,.*/g, '')}>
        {render(node.children)}
      </span>
    ) : (
      node.type === 'text' && node.value
    ),
  );

/** Some grammars are slow on long input. */
const MAX_CHARS = 10_000;

export default function Highlighted({ language, code }: { language: string; code: string }): ReactNode {
  const known = lowlight.registered(language) && code.length <= MAX_CHARS;
  return known ? render(lowlight.highlight(language, code).children) : code;
}
