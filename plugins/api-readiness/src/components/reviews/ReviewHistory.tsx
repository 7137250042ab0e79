import { Button } from '@backstage/ui';
import {
  countOf,
  type ReviewItem,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { nameOf } from '../common/names';
import { Section } from '../common/Panel';
import styles from './reviews.module.css';
import { OUTCOME_LABELS } from './wording';

function Reviews({ item }: { item: ReviewItem }): JSX.Element {
  return (
    <ol className={common.list}>
      {item.reviews.map(
        ({ author, at, outcome, comment, contentHash }, index) => (
          <li key={index} className={common.tight}>
            <p>
              <strong>{OUTCOME_LABELS[outcome]}</strong> by {nameOf(author)}{' '}
              <Age time={at} />
              {contentHash !== item.contentHash && (
                <span className={common.muted}> · of an earlier version</span>
              )}
            </p>
            {comment && (
              <blockquote className={`${common.quote} ${styles.difference}`}>
                {comment}
              </blockquote>
            )}
          </li>
        ),
      )}
    </ol>
  );
}

function AllReviews({ item }: { item: ReviewItem }): JSX.Element {
  const state = usePolled(['review history', item.id], client =>
    client.listReviews({ id: item.id }),
  );
  return (
    <Loaded state={state} what="the earlier reviews">
      {({ items: [whole = item] }) => <Reviews item={whole} />}
    </Loaded>
  );
}

/** An item's reviews. The queue has only the newest, so the rest are fetched on request. */
export function ReviewHistory({ item }: { item: ReviewItem }): JSX.Element {
  const [isWhole, setIsWhole] = useState(false);
  return (
    <Section title="Reviews">
      {item.reviewsOmitted && !isWhole && (
        <div>
          <Button
            variant="secondary"
            size="small"
            onPress={() => setIsWhole(true)}
          >
            Show {countOf(item.reviewsOmitted, 'earlier review')}
          </Button>
        </div>
      )}
      {isWhole ? <AllReviews item={item} /> : <Reviews item={item} />}
    </Section>
  );
}
