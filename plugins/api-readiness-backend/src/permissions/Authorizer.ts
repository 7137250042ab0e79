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

/** All that an answer may depend on, of the one who asks. */
export interface ReaderTraits {
  permissions: Permission[];
  /** Who they are, and their groups. */
  identity?: boolean;
}

/** A caller's traits, as they were decided for one request. */
interface Decided {
  decisions: Record<string, PolicyDecision>;
  identity?: { user?: string; refs?: string[] };
}

/** An answer that used more than its route declares would be shared between readers who differ in that. */
function declared<T>(value: T | undefined, what: string): T {
  if (!value) throw new Error(`The route's variesBy does not have ${what}`);
  return value;
}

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

  readonly #decided = new WeakMap<BackstageCredentials, Decided>();

  private constructor(
    private readonly auth: AuthService,
    private readonly userInfo: UserInfoService,
    private readonly permissions: PermissionsService,
    private readonly ruleset: PermissionRuleset<DetailsScope, DetailsFilter>,
  ) {}

  /**
   * Decides a caller's traits in one round trip. Callers with the same `view` see the same. The
   * credentials that it returns stand for those decisions and no others, and are for this request alone.
   */
  async decide(
    { permissions, identity }: ReaderTraits,
    caller: BackstageCredentials,
  ): Promise<{ view: string; credentials: BackstageCredentials }> {
    const [decisions, refs] = await Promise.all([
      this.#decisions(permissions, caller),
      identity ? this.ownershipRefs(caller) : undefined,
    ]);
    const decided = {
      decisions: Object.fromEntries(
        permissions.map(({ name }, index) => [name, decisions[index]]),
      ),
      identity: identity ? { user: this.userRef(caller), refs } : undefined,
    };
    const credentials = { ...caller };
    this.#decided.set(credentials, decided);
    // A decision also carries the id of its query, which is new each time.
    const outcomes = decisions.map(decision =>
      'conditions' in decision ? decision.conditions : decision.result,
    );
    return { view: JSON.stringify([outcomes, decided.identity]), credentials };
  }

  /** Undefined if the caller is not a user. */
  userRef(credentials: BackstageCredentials): string | undefined {
    const decided = this.#decided.get(credentials);
    if (decided) return declared(decided.identity, 'identity').user;
    return this.auth.isPrincipal(credentials, 'user')
      ? credentials.principal.userEntityRef
      : undefined;
  }

  /** The user and their groups, in lower case. Undefined if the caller is not a user. */
  async ownershipRefs(
    credentials: BackstageCredentials,
  ): Promise<string[] | undefined> {
    const decided = this.#decided.get(credentials);
    if (decided) return declared(decided.identity, 'identity').refs;
    if (!this.auth.isPrincipal(credentials, 'user')) return undefined;
    const info = await this.userInfo.getUserInfo(credentials);
    return info.ownershipEntityRefs.map(ref => ref.toLowerCase());
  }

  async has(
    permission: BasicPermission,
    credentials: BackstageCredentials,
  ): Promise<boolean> {
    const [{ result }] = await (this.#decided.has(credentials)
      ? this.#decisions([permission], credentials)
      : this.permissions.authorize([{ permission }], { credentials }));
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
    const [decision] = await this.#decisions([permission], credentials);
    return this.#grantOf(permission, decision);
  }

  /** `require` and `grant` in one round trip, which is most of a page view's latency. */
  async requireAndGrant(
    required: BasicPermission,
    permission: ResourcePermission,
    credentials: BackstageCredentials,
  ): Promise<Grant> {
    const [{ result }, decision] = await this.#decisions(
      [required, permission],
      credentials,
    );
    if (result !== AuthorizeResult.ALLOW) throw refusal(required);
    return this.#grantOf(permission, decision);
  }

  async #decisions(
    permissions: Permission[],
    credentials: BackstageCredentials,
  ): Promise<PolicyDecision[]> {
    const decided = this.#decided.get(credentials);
    if (decided)
      return permissions.map(({ name }) =>
        declared(decided.decisions[name], name),
      );
    // `authorizeConditional` also decides basic permissions, although its types do not accept them.
    return this.permissions.authorizeConditional(
      permissions.map(permission => ({
        permission: permission as ResourcePermission,
      })),
      { credentials },
    );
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
