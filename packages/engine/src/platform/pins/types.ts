import type { Pin, PinChange } from 'backstage-plugin-api-readiness-common';
import type { UnknownOrder } from '../../model/images';

/** The versions that one pin has had. @public */
export interface PinHistory {
  pin: Pick<Pin, 'repository' | 'path' | 'kind' | 'name' | 'image' | 'estate'>;
  /** Newest first. Within one repository, a later change has a greater `order`. */
  changes: (PinChange & { order: number })[];
  /** Why there are no changes. */
  unknown?: UnknownOrder;
}
