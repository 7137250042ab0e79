import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import styles from './Markdown.module.css';
import { ExternalLink } from './text';

function resolve(
  href: string | undefined,
  base: string | undefined,
): string | undefined {
  try {
    return href ? new URL(href, base).href : undefined;
  } catch {
    return undefined;
  }
}

function componentsFor(base: string | undefined): Components {
  return {
    a: ({ href, children }) => (
      <ExternalLink href={resolve(href, base)}>{children}</ExternalLink>
    ),
    // Loading an image would tell its host who is reading, so show a link instead.
    img: ({ src, alt }) => (
      <ExternalLink href={resolve(src, base)}>
        [image{alt && `: ${alt}`}]
      </ExternalLink>
    ),
    input: ({ checked }) => (
      <span role="img" aria-label={checked ? 'Done' : 'Not done'}>
        {checked ? '☑' : '☐'}
      </span>
    ),
    // A record's headings rank below those of the page that shows it.
    h1: 'h4',
    h2: 'h4',
    h3: 'h5',
    h4: 'h6',
    h5: 'h6',
  };
}

/** Renders a record's Markdown. HTML is shown as text, and relative links resolve against `base`. */
export function Markdown({
  base,
  children,
}: {
  base?: string;
  children: string;
}): JSX.Element {
  return (
    <div className={styles.markdown}>
      <ReactMarkdown
        remarkPlugins={[remarkGfm]}
        components={componentsFor(base)}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
}

const INLINE = ['a', 'code', 'del', 'em', 'strong'];
const inlineComponents = componentsFor(undefined);

export function InlineMarkdown({
  children,
}: {
  children: string;
}): JSX.Element {
  return (
    <ReactMarkdown
      allowedElements={INLINE}
      unwrapDisallowed
      components={inlineComponents}
    >
      {children}
    </ReactMarkdown>
  );
}
