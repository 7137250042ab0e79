import type { ReviewItem } from 'backstage-plugin-api-readiness-common';
import { diffWordsWithSpace } from 'diff';
import common from '../common/common.module.css';
import { Facts } from '../common/Facts';
import styles from './reviews.module.css';
import { fieldLabel } from './wording';

function Difference({
  before,
  after,
}: {
  before: string;
  after: string;
}): JSX.Element {
  // Past this many edits, the old text and the new are easier to read, and quicker to find.
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 400 }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <span className={styles.difference}>
      {parts.map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        return removed ? <del key={index}>{value}</del> : value;
      })}
    </span>
  );
}

export function Changes({
  changes,
}: Pick<ReviewItem, 'changes'>): JSX.Element | null {
  if (changes.length === 0) return null;
  return (
    <div className={`${styles.callout} ${common.tight}`} data-tone="warning">
      <h4 className={common.sectionTitle}>Changed since the last review</h4>
      <Facts
        facts={Object.fromEntries(
          changes.map(({ field, ...texts }) => [
            fieldLabel(field),
            <Difference {...texts} />,
          ]),
        )}
      />
    </div>
  );
}
