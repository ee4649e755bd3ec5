import { lazy, memo, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import styles from './text.module.css';

const Highlighted = lazy(() => import('./Highlighted.tsx'));

/** Transcript text is untrusted: HTML stays text, nothing is fetched and no link leads anywhere. */
const COMPONENTS: Components = {
  a: ({ href, children }) => (
    <span className={styles.address} title={href}>
      {children}
    </span>
  ),
  code: ({ className, children }) => (
    <code>
      {className && typeof children === 'string' ? (
        <Suspense fallback={children}>
          <Highlighted language={className.replace('language-', '')} code={children} />
        </Suspense>
      ) : (
        children
      )}
    </code>
  ),
  img: ({ alt, src }) => (
    <span className={styles.address} title={String(src)}>
      [image{alt && `: ${alt}`}]
    </span>
  ),
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, so it must take the focus
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

/** A single tilde means “about” or a home folder far more often than a deletion. */
const PLUGINS: Options['remarkPlugins'] = [[remarkGfm, { singleTilde: false }]];

export const Markdown = memo(({ text }: { text: string }) => (
  <div className={styles.markdown}>
    {/* Nesting thousands deep overflows the parser's stack. */}
    <ErrorBoundary resetKeys={[text]} fallback={<pre>{text}</pre>}>
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </ErrorBoundary>
  </div>
));
