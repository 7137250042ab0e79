import { Link } from '@backstage/ui';
import { createContext, useContext, type ReactNode } from 'react';

/** The URL of the card's details: its instances and records. */
export const DetailsHref = createContext('');

export function DetailsLink({
  query,
  children,
}: {
  query: Record<string, string>;
  children: ReactNode;
}): JSX.Element {
  const base = useContext(DetailsHref);
  const search = new URLSearchParams(query).toString();
  return (
    <Link
      href={search ? `${base}${base.includes('?') ? '&' : '?'}${search}` : base}
    >
      {children}
    </Link>
  );
}

export function RecordLink({
  record,
  recordKey,
}: {
  record?: string;
  recordKey?: string;
}): JSX.Element {
  return recordKey ? (
    <DetailsLink query={{ record: recordKey }}>{record}</DetailsLink>
  ) : (
    <>{record}</>
  );
}
