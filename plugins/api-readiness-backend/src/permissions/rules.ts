import {
  createConditionExports,
  createPermissionResourceRef,
  createPermissionRule,
} from '@backstage/plugin-permission-node';
import {
  API_READINESS_PLUGIN_ID,
  RESOURCE_TYPE_SCOPE,
} from 'backstage-plugin-api-readiness-common';
import { z } from 'zod';

/** The estate, namespace and API owner that a detail belongs to. A field that does not apply is absent. @public */
export interface DetailsScope {
  estate?: string;
  namespace?: string;
  owner?: string;
  /** Whether the default rule allows this caller. */
  isAllowedByDefault?: boolean;
}

/** @public */
export interface DetailsFilter {
  field: keyof DetailsScope;
  values: string[];
}

export const detailsResourceRef = createPermissionResourceRef<
  DetailsScope,
  DetailsFilter
>().with({
  pluginId: API_READINESS_PLUGIN_ID,
  resourceType: RESOURCE_TYPE_SCOPE,
});

/** A wildcard that cannot collide with an entity reference. */
export const ANY_OWNER = '*';

const isAmong = (value: string | undefined, values: string[]) =>
  value !== undefined && values.includes(value);
const lowerCase = (refs: string[]) => refs.map(ref => ref.toLowerCase());

export const detailsRules = {
  inEstate: createPermissionRule({
    name: 'IN_ESTATE',
    description: 'Allow for these estates',
    resourceRef: detailsResourceRef,
    paramsSchema: z.object({
      estates: z.array(z.string()).describe('Names of estates'),
    }),
    apply: (scope, { estates }) => isAmong(scope.estate, estates),
    toQuery: ({ estates }) => ({ field: 'estate', values: estates }),
  }),
  inNamespace: createPermissionRule({
    name: 'IN_NAMESPACE',
    description: 'Allow for requests in these Kubernetes namespaces',
    resourceRef: detailsResourceRef,
    paramsSchema: z.object({
      namespaces: z.array(z.string().min(1)).describe('Names of namespaces'),
    }),
    apply: (scope, { namespaces }) => isAmong(scope.namespace, namespaces),
    toQuery: ({ namespaces }) => ({ field: 'namespace', values: namespaces }),
  }),
  isApiOwner: createPermissionRule({
    name: 'IS_API_OWNER',
    description: 'Allow for APIs that one of these entities owns',
    resourceRef: detailsResourceRef,
    paramsSchema: z.object({
      claims: z
        .array(z.string())
        .describe("The user's ownership entity references"),
    }),
    apply: (scope, { claims }) => isAmong(scope.owner, lowerCase(claims)),
    toQuery: ({ claims }) => ({ field: 'owner', values: lowerCase(claims) }),
  }),
  allowedByDefault: createPermissionRule({
    name: 'ALLOWED_BY_DEFAULT',
    description: "Allow what the plugin's default rule allows",
    resourceRef: detailsResourceRef,
    apply: scope => scope.isAllowedByDefault === true,
    toQuery: () => ({ field: 'isAllowedByDefault' as const, values: [] }),
  }),
  hasNoOwner: createPermissionRule({
    name: 'HAS_NO_OWNER',
    description:
      'Allow for APIs without an owner, and for details that belong to no API',
    resourceRef: detailsResourceRef,
    apply: scope => scope.owner === undefined,
    toQuery: () => ({ not: { field: 'owner' as const, values: [ANY_OWNER] } }),
  }),
};

const { conditions, createConditionalDecision } = createConditionExports({
  resourceRef: detailsResourceRef,
  rules: detailsRules,
});

/** The conditions that a policy may put on `api-readiness.details.read`, `api-readiness.create` and `api-readiness.review`. @public */
export const apiReadinessConditions = conditions;

/** Makes a policy's conditional decision from {@link apiReadinessConditions}. @public */
export const createApiReadinessConditionalDecision = createConditionalDecision;
