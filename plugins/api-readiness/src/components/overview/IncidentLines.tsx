import { Link } from '@backstage/ui';
import { RiErrorWarningFill } from '@remixicon/react';
import {
  countOf,
  type Overview,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { listNames } from '../common/names';
import styles from './find.module.css';

const SHOWN = 3;

/** What a new request would meet, by the verdict of its API. The worst is first. */
const OUTLOOKS: [verdicts: Verdict[], outlook: string][] = [
  [['blocked'], 'would fail'],
  [['degraded'], 'may fail'],
  [['unknown', 'not-installed'], 'are refused'],
  [['unproven'], 'are accepted, but unproven'],
  [['usable'], 'should still work'],
];

function outlookOf(
  { verdicts = {} }: Overview['incidents'][number],
  labels: Overview['labels'],
): { text: string; rank: number } {
  const clauses = OUTLOOKS.map(([some, outlook]) => {
    const apis = Object.keys(verdicts).filter(id =>
      some.includes(verdicts[id]),
    );
    return (
      apis.length > 0 &&
      `for ${listNames(apis.map(id => labels[id] ?? id))} ${outlook}`
    );
  });
  return {
    text: `new requests ${clauses.filter(Boolean).join('; those ')}.`,
    rank: clauses.findIndex(Boolean),
  };
}

/** One line for each incident that touches a listed API on a listed estate. */
export function IncidentLines({
  overview: { incidents, labels, columns },
  detailsHref,
}: {
  overview: Overview;
  detailsHref: string;
}): JSX.Element | null {
  const lines = incidents
    .filter(({ estate }) => columns.includes(estate))
    .map(incident => ({ ...incident, ...outlookOf(incident, labels) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank);
  if (lines.length === 0) return null;
  return (
    <ul className={styles.incidents} aria-label="Incidents">
      {lines.slice(0, SHOWN).map(({ id, estate, text }) => (
        <li key={id}>
          <RiErrorWarningFill size={16} aria-hidden />
          <span>
            <Link href={detailsHref}>Incident on {estate}</Link>: {text}
          </span>
        </li>
      ))}
      {lines.length > SHOWN && (
        <li>
          <Link href={detailsHref}>
            {countOf(lines.length - SHOWN, 'more incident')}
          </Link>
        </li>
      )}
    </ul>
  );
}
