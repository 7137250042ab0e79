import { Text } from '@backstage/ui';
import {
  countOf,
  type Inbox,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { useLocation } from 'react-router-dom';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter } from '../common/Filters';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { ShowMore } from '../common/ShowMore';
import { ReviewQueue } from '../reviews/ReviewQueue';
import { InboxRow } from './InboxRow';
import { SinceLastLook } from './SinceLastLook';
import { useInbox } from './useInbox';

const PAGE_SIZE = 20;

function emptyMessage({ checked, total }: Inbox, isMine: boolean): string {
  const { apis, estates } = checked;
  if (apis === 0)
    return isMine
      ? 'Your teams own no API. Choose All owners to see the rest.'
      : 'No API has been found yet.';
  if (estates === 0)
    return 'No estate is configured, so it is not known whether any API works.';
  return `Nothing ${total > 0 ? 'but the reviews below ' : ''}needs attention, for ${countOf(apis, 'API')} on ${countOf(estates, 'estate')}.`;
}

function Items({
  inbox,
  isMine,
}: {
  inbox: Inbox;
  isMine: boolean;
}): JSX.Element {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const base = useLocation().pathname.replace(/\/[^/]+\/?$/, '');
  // The review queue follows, with what a reviewer needs.
  const items = inbox.items.filter(({ type }) => type !== 'review');
  if (items.length === 0) return <p>{emptyMessage(inbox, isMine)}</p>;
  const left = items.length - limit;
  return (
    <>
      <ul className={common.rows} aria-label="Inbox">
        {items.slice(0, limit).map(item => (
          <InboxRow key={item.id} item={item} base={base} />
        ))}
      </ul>
      <ShowMore left={left} onPress={() => setLimit(limit + PAGE_SIZE)} />
      {left <= 0 && inbox.nextCursor && items.length === inbox.items.length && (
        <p className={common.muted}>
          Only the {items.length} most harmful items are listed.
        </p>
      )}
    </>
  );
}

/** For owners: all that is theirs to do, the most harmful first, and then the reviews. */
export function InboxPage(): JSX.Element {
  const [get, set] = useUrlState();
  const scope = get('scope') === 'all' ? 'all' : 'mine';
  const state = useInbox(scope);
  const { data, error, reload } = state;
  // A linked review scrolls into view, so the queue waits until what is above it has its height.
  const isWaiting = get('item') && !data && !error;
  return (
    <>
      <Text as="h2" variant="title-small" weight="bold">
        What needs an owner's attention?
      </Text>
      <Panel title="Inbox" hasHiddenTitle>
        <div className={common.filters}>
          <ChoiceFilter
            label="Owner"
            all="My teams"
            options={[{ id: 'all', label: 'All owners' }]}
            value={get('scope', ['all'])}
            onChange={value => set({ scope: value, item: '' })}
          />
        </div>
        <Loaded state={state} what="the inbox">
          {inbox => (
            <>
              <SinceLastLook inbox={inbox} scope={scope} reload={reload} />
              <Items inbox={inbox} isMine={scope === 'mine'} />
            </>
          )}
        </Loaded>
      </Panel>
      {!isWaiting && (
        <ReviewQueue
          newIds={data?.items.flatMap(({ isNew, review }) =>
            isNew && review ? review : [],
          )}
        />
      )}
    </>
  );
}
