import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  AuthorizeResult,
  type BasicPermission,
  type Permission,
  type PolicyDecision,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import {
  createConditionAuthorizer,
  createConditionTransformer,
  type PermissionRuleset,
} from '@backstage/plugin-permission-node';
import type { PlatformApi } from 'api-readiness-engine';
import type { RowFilter } from '../database/filter';
import type { DetailsFilter, DetailsScope } from './rules';
import { namespacesIn, toRowFilter } from './withhold';

/** What one of the permissions that take rules lets a caller do. */
export interface Grant {
  allows(scope: DetailsScope): boolean;
  /** False if any namespace of the estate is left out. */
  allowsAllOf(estate: string): boolean;
  isRestricted: boolean;
  /** The same, for the database. It throws if nothing at all is allowed. */
  filters(apis: PlatformApi[]): RowFilter[];
}

export const refusal = ({ name }: Permission, where = ''): NotAllowedError =>
  new NotAllowedError(`This needs the permission ${name}${where}`);

/** Asks the permission framework, always with the caller's own credentials. */
export class Authorizer {
  constructor(
    private readonly permissions: PermissionsService,
    private readonly ruleset: PermissionRuleset<DetailsScope, DetailsFilter>,
  ) {}

  async has(
    permission: BasicPermission,
    credentials: BackstageCredentials,
  ): Promise<boolean> {
    const [{ result }] = await this.permissions.authorize([{ permission }], {
      credentials,
    });
    return result === AuthorizeResult.ALLOW;
  }

  async require(
    permission: BasicPermission,
    credentials: BackstageCredentials,
  ): Promise<void> {
    if (!(await this.has(permission, credentials))) throw refusal(permission);
  }

  async grant(
    permission: ResourcePermission,
    credentials: BackstageCredentials,
  ): Promise<Grant> {
    const [decision] = await this.permissions.authorizeConditional(
      [{ permission }],
      { credentials },
    );
    return this.#grantOf(permission, decision);
  }

  /** `require` and `grant` in one call, since such a call is most of what a page view costs. */
  async requireAndGrant(
    required: BasicPermission,
    permission: ResourcePermission,
    credentials: BackstageCredentials,
  ): Promise<Grant> {
    // The framework decides a basic permission here as `authorize` does. Only its types leave that out.
    const [{ result }, decision] = await this.permissions.authorizeConditional(
      [
        { permission: required as Permission as ResourcePermission },
        { permission },
      ],
      { credentials },
    );
    if (result !== AuthorizeResult.ALLOW) throw refusal(required);
    return this.#grantOf(permission, decision);
  }

  #grantOf(permission: ResourcePermission, decision: PolicyDecision): Grant {
    const allows = createConditionAuthorizer(this.ruleset);
    const criteriaOf = createConditionTransformer(this.ruleset);
    return {
      allows: scope => allows(decision, scope),
      allowsAllOf: estate =>
        [
          undefined,
          ...(decision.result === AuthorizeResult.CONDITIONAL
            ? namespacesIn(criteriaOf(decision.conditions))
            : []),
        ].every(namespace => allows(decision, { estate, namespace })),
      isRestricted: decision.result === AuthorizeResult.CONDITIONAL,
      filters: apis => {
        if (decision.result === AuthorizeResult.DENY) throw refusal(permission);
        return decision.result === AuthorizeResult.CONDITIONAL
          ? [toRowFilter(criteriaOf(decision.conditions), apis)]
          : [];
      },
    };
  }
}
