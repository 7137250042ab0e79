import {
  actionItems,
  type ReviewItem,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import { PendingPill } from '../actions/Actions';
import { CriterionActions } from '../actions/CriterionActions';
import { DefectActions } from '../actions/DefectActions';
import { useOwnerActions } from '../actions/useOwnerActions';

/** An item's id is `<type>:<name>`, and ends in `@<hash>` if two repositories use that name. */
const nameIn = ({ id }: ReviewItem) => id.replace(/^\w+:|@[0-9a-f]{8}$/g, '');

function criterionOf(item: ReviewItem) {
  const { type, record } = item;
  if (type !== 'criterion' || !record) return undefined;
  const number = Number(nameIn(item).split('/').at(-1));
  return { record: record.id, recordKey: record.key, number };
}

function OfDefect({
  api: id,
  item,
}: {
  api: string;
  item: ReviewItem;
}): JSX.Element | null {
  const { data: api } = usePolled(['api', id], client => client.getApi(id));
  const defect = api?.defects.find(known => known.id === nameIn(item));
  return api && defect ? (
    <DefectActions api={api} defect={defect} apis={item.apis} />
  ) : null;
}

/** The owner's actions for an item of the review queue. */
export function ItemActions({
  item,
}: {
  item: ReviewItem;
}): JSX.Element | null {
  const { mayActOn } = useOwnerActions();
  const api =
    item.apis.find(({ id }) => mayActOn.includes(id)) ?? item.apis.at(0);
  const criterion = criterionOf(item);
  if (api && criterion)
    return (
      <CriterionActions
        api={api.id}
        criterion={criterion}
        hasProof={Boolean(item.proof)}
      />
    );
  return api && item.type === 'defect' ? (
    <OfDefect api={api.id} item={item} />
  ) : null;
}

export function ItemPending({ item }: { item: ReviewItem }): JSX.Element {
  const criterion = criterionOf(item);
  const defectOn = item.type === 'defect' ? item.apis : [];
  return (
    <PendingPill
      items={
        criterion
          ? [actionItems.criterion(criterion.recordKey, criterion.number)]
          : defectOn.map(({ id }) => actionItems.defect(id, nameIn(item)))
      }
    />
  );
}
