import type { ReviewItem } from 'backstage-plugin-api-readiness-common';
import { diffWordsWithSpace } from 'diff';
import { Fragment } from 'react';
import common from '../common/common.module.css';
import { Facts } from '../common/Facts';
import styles from './reviews.module.css';
import { fieldLabel, fieldText } from './wording';

type Run = string | { before: string; after: string };

/** Splits a diff into unchanged text and replaced phrases. Edits with only a space between them are merged. */
function runsOf(before: string, after: string): Run[] {
  // Beyond this many edits, a word diff is slow and hard to read, so show the old and new texts whole.
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 400 });
  if (!parts) return [{ before, after }];
  const runs: Run[] = [];
  parts.forEach(({ value, added, removed }, index) => {
    const last = runs.at(-1);
    const open = typeof last === 'object' ? last : undefined;
    const isGap = open && /^ +$/.test(value) && index < parts.length - 1;
    if (!added && !removed && !isGap) {
      runs.push(value);
      return;
    }
    const run = open ?? { before: '', after: '' };
    if (!added) run.before += value;
    if (!removed) run.after += value;
    if (!open) runs.push(run);
  });
  return runs;
}

function Difference({ runs }: { runs: Run[] }): JSX.Element {
  return (
    <span className={styles.difference}>
      {runs.map((run, index) =>
        typeof run === 'string' ? (
          run
        ) : (
          <Fragment key={index}>
            {run.before && <del>{run.before}</del>}
            {run.before && run.after && ' '}
            {run.after && <ins>{run.after}</ins>}
          </Fragment>
        ),
      )}
    </span>
  );
}

export function Changes({
  type,
  changes,
}: Pick<ReviewItem, 'type' | 'changes'>): JSX.Element | null {
  if (changes.length === 0) return null;
  return (
    <div className={`${styles.callout} ${common.tight}`} data-tone="warning">
      <h4 className={common.sectionTitle}>Changed since the last review</h4>
      <Facts
        facts={Object.fromEntries(
          changes.map(({ field, before, after }) => [
            fieldLabel(field),
            <Difference
              runs={runsOf(
                fieldText(type, field, before),
                fieldText(type, field, after),
              )}
            />,
          ]),
        )}
      />
    </div>
  );
}
