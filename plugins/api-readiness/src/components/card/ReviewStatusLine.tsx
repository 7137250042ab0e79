import { Link } from '@backstage/ui';
import type { ReviewStatus } from 'backstage-plugin-api-readiness-common';
import { usePagePath } from '../../routes';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { nameOf } from '../common/names';
import { Pill } from '../common/Pill';
import { OUTCOME_LABELS } from '../reviews/wording';

/** Who last reviewed a narrowing and when, and whether it needs another review. */
export function ReviewStatusLine({
  review: { subject, last, changed, overdue, widened },
}: {
  review: ReviewStatus;
}): JSX.Element {
  const page = usePagePath();
  const label = last ? (
    <>
      {OUTCOME_LABELS[last.outcome]} by {nameOf(last.author)}{' '}
      <Age time={last.at} />
    </>
  ) : (
    'Never reviewed'
  );
  return (
    <p className={`${common.inline} ${common.small}`}>
      {page ? (
        <Link
          href={`${page}/reviews?${new URLSearchParams({ item: subject })}`}
        >
          {label}
        </Link>
      ) : (
        <span>{label}</span>
      )}
      {overdue && <Pill tone="warning">Review overdue</Pill>}
      {widened && <Pill tone="warning">New readers since review</Pill>}
      {changed && <Pill tone="warning">Changed since review</Pill>}
    </p>
  );
}
