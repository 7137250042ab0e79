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
};

export const isStuck = ({ state }: Pick<Delivery, 'state'>): boolean =>
  state !== 'applied' && state !== 'under-way';

/** Such as "Kustomization flux-system/packages". */
export const deliveryObjectName = ({
  kind,
  namespace,
  name,
}: Pick<Delivery, 'kind' | 'namespace' | 'name'>): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
