import type {
  AuthService,
  BackstageCredentials,
  PermissionsRegistryService,
  PermissionsService,
  UserInfoService,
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
import { apiReadinessPermissions } from 'backstage-plugin-api-readiness-common';
import type { AccessFilters } from '../database/filter';
import {
  detailsResourceRef,
  detailsRules,
  type DetailsFilter,
  type DetailsScope,
} from './rules';
import { namespacesIn, toRowFilter } from './withhold';

/** A policy's decision on a permission that can have conditions. */
export interface Grant {
  allows(scope: DetailsScope): boolean;
  /** False if any namespace of the estate is left out. */
  allowsAllOf(estate: string): boolean;
  /** True if the decision has conditions. */
  isRestricted: boolean;
  filters: AccessFilters;
}

export const refusal = ({ name }: Permission, where = ''): NotAllowedError =>
  new NotAllowedError(`This needs the permission ${name}${where}`);

interface Dependencies {
  auth: AuthService;
  permissions: PermissionsService;
  permissionsRegistry: PermissionsRegistryService;
  userInfo: UserInfoService;
}

/** Asks the permission framework, always with the caller's own credentials. */
export class Authorizer {
  /** Also registers the plugin's permissions and rules with Backstage. */
  static create({
    auth,
    permissions,
    permissionsRegistry,
    userInfo,
  }: Dependencies): Authorizer {
    permissionsRegistry.addResourceType({
      resourceRef: detailsResourceRef,
      permissions: apiReadinessPermissions,
      rules: Object.values(detailsRules),
    });
    return new Authorizer(
      auth,
      userInfo,
      permissions,
      permissionsRegistry.getPermissionRuleset(detailsResourceRef),
    );
  }

  private constructor(
    private readonly auth: AuthService,
    private readonly userInfo: UserInfoService,
    private readonly permissions: PermissionsService,
    private readonly ruleset: PermissionRuleset<DetailsScope, DetailsFilter>,
  ) {}

  /** Undefined if the caller is not a user. */
  userRef(credentials: BackstageCredentials): string | undefined {
    return this.auth.isPrincipal(credentials, 'user')
      ? credentials.principal.userEntityRef
      : undefined;
  }

  /** The user and their groups, in lower case. Undefined if the caller is not a user. */
  async ownershipRefs(
    credentials: BackstageCredentials,
  ): Promise<string[] | undefined> {
    if (!this.auth.isPrincipal(credentials, 'user')) return undefined;
    const info = await this.userInfo.getUserInfo(credentials);
    return info.ownershipEntityRefs.map(ref => ref.toLowerCase());
  }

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

  /** `require` and `grant` in one round trip, which is most of a page view's latency. */
  async requireAndGrant(
    required: BasicPermission,
    permission: ResourcePermission,
    credentials: BackstageCredentials,
  ): Promise<Grant> {
    // `authorizeConditional` also decides basic permissions, although its types do not accept them.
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
