import { createPermission } from '@backstage/plugin-permission-common';

/** The resource type of the permission rules for estate, namespace and API owner. @public */
export const RESOURCE_TYPE_SCOPE = 'api-readiness-scope';

/** Read verdicts, records and pins. @public */
export const apiReadinessReadPermission = createPermission({
  name: 'api-readiness.read',
  attributes: { action: 'read' },
});

/** Read the names of tenants and instances, and error messages. @public */
export const apiReadinessDetailsReadPermission = createPermission({
  name: 'api-readiness.details.read',
  attributes: { action: 'read' },
  resourceType: RESOURCE_TYPE_SCOPE,
});

/** Request a new instance. @public */
export const apiReadinessCreatePermission = createPermission({
  name: 'api-readiness.create',
  attributes: { action: 'create' },
  resourceType: RESOURCE_TYPE_SCOPE,
});

/** Review items in the review queue, and pin evidence. @public */
export const apiReadinessReviewPermission = createPermission({
  name: 'api-readiness.review',
  attributes: { action: 'create' },
  resourceType: RESOURCE_TYPE_SCOPE,
});

/** Trigger a new read of the repositories. @public */
export const apiReadinessRefreshPermission = createPermission({
  name: 'api-readiness.refresh',
  attributes: { action: 'update' },
});

/** Request a blocked API, with a reason. The user must also be a member of the API's owner. @public */
export const apiReadinessOverridePermission = createPermission({
  name: 'api-readiness.override',
  attributes: { action: 'create' },
});

/**
 * Open a pull request that changes the register or a task. The user must also be a member of the API's
 * owner.
 *
 * @public
 */
export const apiReadinessChangePermission = createPermission({
  name: 'api-readiness.change',
  attributes: { action: 'create' },
});

/** @public */
export const apiReadinessPermissions = [
  apiReadinessOverridePermission,
  apiReadinessReadPermission,
  apiReadinessDetailsReadPermission,
  apiReadinessRefreshPermission,
  apiReadinessReviewPermission,
  apiReadinessChangePermission,
  apiReadinessCreatePermission,
];
