import { Alert } from '@backstage/ui';
import {
  labelOfApi,
  readAllPages,
  REVIEW_REASON_LABELS,
  reviewTypeSchema,
  type ReviewsQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { Expandable } from '../common/Expandable';
import { ChoiceFilter } from '../common/Filters';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Pill } from '../common/Pill';
import { ShowMore } from '../common/ShowMore';
import { ItemPending } from './ItemActions';
import { ReviewDetail } from './ReviewDetail';
import type { ReviewFormProps } from './ReviewForm';
import styles from './reviews.module.css';
import { SourceWarnings } from './SourceWarnings';
import { OUTCOME_LABELS, REASON_TONES, TYPE_LABELS } from './wording';

const PAGE_SIZE = 50;

function Row({
  item,
  isTarget,
  isNew,
  ...form
}: ReviewFormProps & { isTarget: boolean; isNew: boolean }): JSX.Element {
  const { type, title, reasons, apis, record, reviews, changes } = item;
  const isEndorsed =
    reviews.at(-1)?.outcome === 'endorsed' &&
    changes.length === 0 &&
    !reasons.includes('overdue') &&
    !item.newReaders;
  return (
    <Expandable
      layout="item"
      isTarget={isTarget}
      summary={
        <>
          <span className={common.tight}>
            <strong>{title}</strong>
            <span className={common.small}>
              {[TYPE_LABELS[type], record?.id, ...apis.map(labelOfApi)]
                .filter(Boolean)
                .join(' · ')}
            </span>
          </span>
          <span className={`${common.inline} ${styles.reasons}`}>
            {isNew && <Pill tone="open">New</Pill>}
            {reasons.map(reason => (
              <Pill key={reason} tone={REASON_TONES[reason]}>
                {REVIEW_REASON_LABELS[reason]}
              </Pill>
            ))}
            <ItemPending item={item} />
            {isEndorsed && <Pill tone="good">Endorsed</Pill>}
          </span>
        </>
      }
    >
      <ReviewDetail item={item} {...form} />
    </Expandable>
  );
}

export function ReviewQueue({
  newIds = [],
}: {
  /** The items that are new since the user last looked. */
  newIds?: string[];
}): JSX.Element {
  const [get, set] = useUrlState();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [recorded, setRecorded] = useState('');
  const [comments, setComments] = useState<Record<string, string>>({});
  const target = get('item');
  const query: ReviewsQuery = {
    scope: get('scope') === 'all' ? 'all' : 'mine',
    include: get('include', ['settled']) ? 'settled' : undefined,
    type: reviewTypeSchema.safeParse(get('type')).data,
  };
  const state = usePolled(['reviews', query, target], async client => {
    const queue = await readAllPages(page =>
      client.listReviews({ ...query, ...page }),
    );
    // A link may lead to an item that the filters leave out.
    return !target || queue.some(({ id }) => id === target)
      ? queue
      : [...(await client.listReviews({ id: target })).items, ...queue];
  });
  const filter = (name: string) => ({
    value: get(name),
    onChange: (value: string) => set({ [name]: value, item: '' }),
  });

  return (
    <Panel title="Review queue">
      <div className={common.filters}>
        <ChoiceFilter
          label="Type"
          all="All types"
          options={reviewTypeSchema.options.map(id => ({
            id,
            label: TYPE_LABELS[id],
          }))}
          {...filter('type')}
        />
        <ChoiceFilter
          label="Show"
          all="Needing attention"
          options={[{ id: 'settled', label: 'All items' }]}
          {...filter('include')}
        />
      </div>
      <SourceWarnings />
      {recorded && (
        <Alert role="status" status="success" icon title={recorded} />
      )}
      <Loaded state={state} what="the review queue">
        {items => (
          <>
            {target && !items.some(({ id }) => id === target) && (
              <p>
                The linked item no longer needs a review. It was resolved or
                removed in Git.
              </p>
            )}
            {items.length === 0 ? (
              <p className={common.muted}>
                {query.scope === 'mine'
                  ? "None of your teams' items needs a review. Choose All owners to see the rest."
                  : 'Nothing needs a review.'}
              </p>
            ) : (
              <ul className={common.rows} aria-label="Review queue">
                {items
                  .filter((item, index) => index < limit || item.id === target)
                  .map(item => (
                    <Row
                      key={item.id}
                      item={item}
                      isTarget={item.id === target}
                      isNew={newIds.includes(item.id)}
                      comment={comments[item.id] ?? ''}
                      setComment={comment =>
                        setComments(all => ({ ...all, [item.id]: comment }))
                      }
                      onReviewed={outcome => {
                        setRecorded(
                          `${OUTCOME_LABELS[outcome]}: ${item.title}`,
                        );
                        state.reload();
                      }}
                    />
                  ))}
              </ul>
            )}
            <ShowMore
              left={items.length - limit}
              onPress={() => setLimit(limit + PAGE_SIZE)}
            />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
