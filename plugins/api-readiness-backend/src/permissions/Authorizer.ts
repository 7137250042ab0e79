import type {
  AuthService,
  BackstageCredentials,
  BackstageUserPrincipal,
  PermissionsRegistryService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import {
  isResourcePermission,
  type Permission,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessPermissions,
} from 'backstage-plugin-api-readiness-common';
import type { RequestStore } from '../state/RequestStore';
import { Access } from './Access';
import { DefaultRule } from './DefaultRule';
import { detailsResourceRef, detailsRules } from './rules';
import type { Teams } from './Teams';

interface Options {
  auth: AuthService;
  permissions: PermissionsService;
  permissionsRegistry: PermissionsRegistryService;
  userInfo: UserInfoService;
  teams: Teams;
  requests: Pick<RequestStore, 'madeBy'>;
}

interface Question {
  permissions: Permission[];
  /** The response may depend on who the user is, and not only on what they may see. */
  isPersonal: boolean;
  /** The current `ReadinessReader.revision()`. */
  revision: string;
}

/** Finds out what a caller may do, from the policy and from who owns what. */
export class Authorizer {
  /** Also registers the plugin's permissions and rules with Backstage. */
  constructor(private readonly options: Options) {
    options.permissionsRegistry.addResourceType({
      resourceRef: detailsResourceRef,
      permissions: apiReadinessPermissions,
      rules: Object.values(detailsRules),
    });
  }

  /** `view` is a cache key: callers with the same `view` get the same responses. */
  async decide(
    { permissions, isPersonal, revision }: Question,
    credentials: BackstageCredentials,
  ): Promise<{ access: Access; view: string }> {
    const { auth, teams, requests, permissionsRegistry } = this.options;
    const isUser = auth.isPrincipal(credentials, 'user');
    const [decisions, ownership, user] = await Promise.all([
      // `authorizeConditional` also decides basic permissions, although its types do not accept them.
      permissions.length > 0
        ? this.options.permissions.authorizeConditional(
            permissions.map(permission => ({
              permission: permission as ResourcePermission,
            })),
            { credentials },
          )
        : [],
      teams.ownership(revision),
      auth.isPrincipal(credentials, 'user') &&
      (isPersonal ||
        permissions.some(permission => isResourcePermission(permission)))
        ? this.#userOf(credentials)
        : undefined,
    ]);

    const refs = user?.ownershipRefs ?? [];
    const { isAdmin } = new DefaultRule(ownership, { refs, requested: [] });
    const requested =
      user &&
      !isAdmin &&
      permissions.includes(apiReadinessDetailsReadPermission)
        ? await requests.madeBy(user.ref)
        : [];
    const access = new Access({
      user: isPersonal ? user : undefined,
      decisions: new Map(
        permissions.map(({ name }, index) => [name, decisions[index]]),
      ),
      rule: new DefaultRule(ownership, { refs, requested }),
      // Backstage limits a service by its token's accessRestrictions.
      skipsRule: !isUser || ownership.settings.policyOnly,
      ownership,
      teams,
      ruleset: permissionsRegistry.getPermissionRuleset(detailsResourceRef),
    });
    // Leave each decision's query id out of `view`, because it changes on every call.
    const outcomes = decisions.map(decision =>
      'conditions' in decision ? decision.conditions : decision.result,
    );
    const who = isAdmin
      ? 'admin'
      : [refs.filter(ref => ownership.mayOwnSomething(ref)).sort(), requested];
    return {
      access,
      view: JSON.stringify([outcomes, isUser, who, isPersonal && user]),
    };
  }

  async #userOf(
    credentials: BackstageCredentials<BackstageUserPrincipal>,
  ): Promise<{ ref: string; ownershipRefs: string[] }> {
    const { userEntityRef } = credentials.principal;
    const { ownershipEntityRefs } =
      await this.options.userInfo.getUserInfo(credentials);
    const refs = [userEntityRef, ...ownershipEntityRefs].map(ref =>
      ref.toLowerCase(),
    );
    return { ref: userEntityRef, ownershipRefs: [...new Set(refs)] };
  }
}
