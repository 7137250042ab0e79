import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import {
  AuthorizeResult,
  isResourcePermission,
  type Permission,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  createScaffolderTaskConditionalDecision,
  scaffolderTaskConditions,
} from '@backstage/plugin-scaffolder-backend/alpha';
import {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from 'backstage-plugin-api-readiness-backend';
import { RESOURCE_TYPE_SCOPE } from 'backstage-plugin-api-readiness-common';

/** @param claims - The user's ownership entity references. */
export function samplePolicy(
  permission: Permission,
  claims: string[],
): PolicyDecision {
  // An instance's entity names it, so only its owner and the platform team may read one.
  if (
    isResourcePermission(permission, 'catalog-entity') &&
    !claims.includes('group:default/platform')
  )
    return createCatalogConditionalDecision(permission, {
      anyOf: [
        { not: catalogConditions.hasSpec({ key: 'type', value: 'instance' }) },
        catalogConditions.isEntityOwner({ claims }),
      ],
    });

  // A scaffolder task holds its whole request, so only its author may open one.
  if (isResourcePermission(permission, 'scaffolder-task'))
    return createScaffolderTaskConditionalDecision(
      permission,
      scaffolderTaskConditions.isTaskOwner({ createdBy: claims }),
    );

  if (isResourcePermission(permission, RESOURCE_TYPE_SCOPE)) {
    const byDefault = apiReadinessConditions.allowedByDefault();
    const onStaging = apiReadinessConditions.inEstate({ estates: ['staging'] });
    // Narrower: contractors request on staging alone.
    if (
      permission.name === 'api-readiness.create' &&
      claims.includes('group:default/contractors')
    )
      return createApiReadinessConditionalDecision(permission, {
        allOf: [byDefault, onStaging],
      });
    // Wider: whoever is on call also sees every team's instances there.
    if (
      permission.name === 'api-readiness.details.read' &&
      claims.includes('group:default/on-call')
    )
      return createApiReadinessConditionalDecision(permission, {
        anyOf: [byDefault, onStaging],
      });
  }
  // The plugin's own rule still applies.
  return { result: AuthorizeResult.ALLOW };
}
