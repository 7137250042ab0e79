import { Link } from '@backstage/ui';
import { RiArrowRightLine, RiLockLine } from '@remixicon/react';
import {
  nextStepOf,
  type Location,
  type NextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import styles from './common.module.css';

/** Plain text, with backticks rendered as code. */
export function Prose({ children }: { children: string }): JSX.Element {
  return (
    <>
      {children
        .split(/`([^`]+)`/)
        .map((part, index) =>
          index % 2 === 1 ? <code key={index}>{part}</code> : part,
        )}
    </>
  );
}

/** A controller's or a vendor's message, unchanged. */
export function Verbatim({ children }: { children: string }): JSX.Element {
  return <pre className={styles.verbatim}>{children}</pre>;
}

export function NextStepLine({ next, step }: NextStep): JSX.Element {
  return (
    <p className={styles.next}>
      <RiArrowRightLine size={14} role="img" aria-label="Next step" />
      <span>
        {step && <strong>{step.who}: </strong>}
        <Prose>{step?.action ?? next}</Prose>
      </span>
    </p>
  );
}

export function Withheld({
  what,
  ask = "the namespace's team, the API's owner",
}: {
  what: string;
  /** Whom to ask: someone who may see the hidden content. */ ask?: string;
}): JSX.Element {
  return (
    <p className={styles.small}>
      <RiLockLine size={12} aria-hidden /> {what} hidden from you. Ask {ask}, or
      one of the portal's admins.
    </p>
  );
}

export function ErrorDetail({ error }: { error: SourceError }): JSX.Element {
  return (
    <>
      <NextStepLine {...nextStepOf(error)} />
      {error.detail && <Verbatim>{error.detail}</Verbatim>}
      {error.detailWithheld && (
        <Withheld what="The error message is" ask="an API's owner" />
      )}
    </>
  );
}

export const isWebUrl = (href: string | undefined): href is string =>
  /^https?:\/\//i.test(href ?? '');

/** An external link. Any URL that is not http or https is rendered as plain text. */
export function ExternalLink({
  href,
  children,
}: {
  href: string | undefined;
  children: ReactNode;
}): JSX.Element {
  if (!isWebUrl(href)) return <>{children}</>;
  return (
    <Link href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </Link>
  );
}

export function SourceLink({
  location: { path, url },
  line,
}: {
  location: Pick<Location, 'path' | 'url'>;
  line?: number;
}): JSX.Element {
  return (
    <ExternalLink href={url && line ? `${url}#L${line}` : url}>
      <code>{line ? `${path}:${line}` : path}</code>
    </ExternalLink>
  );
}
