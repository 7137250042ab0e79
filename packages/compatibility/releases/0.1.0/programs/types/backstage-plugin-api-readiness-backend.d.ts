import { BackendFeature } from '@backstage/backend-plugin-api';
import { ConditionalPolicyDecision } from '@backstage/plugin-permission-common';
import { Conditions } from '@backstage/plugin-permission-node';
import { PermissionCondition } from '@backstage/plugin-permission-common';
import { PermissionCriteria } from '@backstage/plugin-permission-common';
import { PermissionRule } from '@backstage/plugin-permission-node';
import { ResourcePermission } from '@backstage/plugin-permission-common';
export const apiReadinessConditions: Conditions<    { inEstate: PermissionRule<DetailsScope, DetailsFilter, "api-readiness-scope", { estates: string[]; }>; inNamespace: PermissionRule<DetailsScope, DetailsFilter, "api-readiness-scope", { namespaces: string[]; }>; isApiOwner: PermissionRule<DetailsScope, DetailsFilter, "api-readiness-scope", { claims: string[]; }>; }>;
declare const apiReadinessPlugin: BackendFeature;
export default apiReadinessPlugin;
export const createApiReadinessConditionalDecision: (permission: ResourcePermission<"api-readiness-scope">, conditions: PermissionCriteria<PermissionCondition<"api-readiness-scope">>) => ConditionalPolicyDecision;
export interface DetailsFilter { field: keyof DetailsScope; values: string[]; }
export interface DetailsScope { estate?: string; namespace?: string; owner?: string; }
export {};
