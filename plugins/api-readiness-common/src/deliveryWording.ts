import type { Delivery, DeliveryState } from './schemas/delivery';

/** Each completes "It is …". */
export const DELIVERY_STATES: Record<DeliveryState, string> = {
  applied: 'up to date with its source',
  'under-way': 'under way',
  suspended: 'suspended',
  failing: 'failing',
  'waiting-on-dependency': 'waiting on a dependency',
  'waiting-for-sync': 'waiting for a manual sync',
  held: 'held at an older revision',
  'waiting-for-prune': 'waiting for a manual prune',
  'waiting-for-confirmation': 'waiting for a prune to be confirmed',
  'waiting-for-version': 'waiting for a new chart version',
  overdue: 'taking too long',
};

export const isStuck = ({ state }: Pick<Delivery, 'state'>): boolean =>
  state !== 'applied' && state !== 'under-way';

/** Such as "Kustomization flux-system/packages". */
export const deliveryObjectName = ({
  kind,
  namespace,
  name,
  hub,
}: Pick<Delivery, 'kind' | 'namespace' | 'name' | 'hub'>): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}${hub ? ` on ${hub}` : ''}`;
