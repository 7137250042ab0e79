import type { Finding } from 'backstage-plugin-api-readiness-common';
import common from './common.module.css';
import { More } from './Panel';
import { Withheld } from './text';

/** Who can read the resource that a narrowing puts a credential in, on each estate. */
export function Exposure({
  findings,
  isOpen,
}: {
  findings: (Finding & { estate: string })[];
  isOpen?: boolean;
}): JSX.Element | null {
  if (findings.length === 0) return null;
  const readers = (
    <ul className={common.list}>
      {findings.map(
        ({ estate, message, details, detailsOmitted, detailsWithheld }) => (
          <li key={estate} className={common.tight}>
            <p>
              <strong>{estate}:</strong> {message}
            </p>
            {details?.map(({ summary }, index) => (
              <p key={index} className={common.quote}>
                {summary}
              </p>
            ))}
            {detailsOmitted && (
              <p className={common.small}>And {detailsOmitted} more.</p>
            )}
            {detailsWithheld && (
              <Withheld
                what={details ? 'Other readers are' : "The readers' names are"}
              />
            )}
          </li>
        ),
      )}
    </ul>
  );
  return isOpen ? (
    readers
  ) : (
    <More
      label={`Who can read the credential without Secret access, on ${findings.map(({ estate }) => estate).join(', ')}`}
    >
      {readers}
    </More>
  );
}
