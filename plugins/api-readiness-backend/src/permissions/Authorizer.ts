import type {
  AuthService,
  BackstageCredentials,
  BackstageUserPrincipal,
  PermissionsRegistryService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  isResourcePermission,
  type Permission,
  type PolicyDecision,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessPermissions,
} from 'backstage-plugin-api-readiness-common';
import type { InstanceRef } from 'backstage-plugin-api-readiness-common/internal';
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

export interface Question {
  permissions: Permission[];
  /** The response may depend on who the user is, and not only on what they may see. */
  isPersonal: boolean;
}

/** What is slow to find out about a caller: the policy's decisions, their groups and their requests. */
export interface Grant {
  decisions: Map<string, PolicyDecision>;
  isUser: boolean;
  user?: { ref: string; ownershipRefs: string[] };
  requested: InstanceRef[];
}

const DENY: PolicyDecision = { result: AuthorizeResult.DENY };

const needsUser = ({ permissions, isPersonal }: Question) =>
  isPersonal ||
  permissions.some(permission => isResourcePermission(permission));

const needsRequests = ({ permissions }: Question) =>
  permissions.includes(apiReadinessDetailsReadPermission);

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

  async ask(
    question: Question,
    credentials: BackstageCredentials,
  ): Promise<Grant> {
    const { auth, teams, requests } = this.options;
    const { permissions } = question;
    const [decisions, user] = await Promise.all([
      // `authorizeConditional` also decides basic permissions, although its types do not accept them.
      permissions.length > 0
        ? this.options.permissions.authorizeConditional(
            permissions.map(permission => ({
              permission: permission as ResourcePermission,
            })),
            { credentials },
          )
        : [],
      auth.isPrincipal(credentials, 'user') && needsUser(question)
        ? this.#userOf(credentials)
        : undefined,
    ]);
    return {
      decisions: new Map(
        permissions.map(({ name }, index) => [name, decisions[index]]),
      ),
      isUser: auth.isPrincipal(credentials, 'user'),
      user,
      requested:
        user && !teams.isAdmin(user.ownershipRefs) && needsRequests(question)
          ? await requests.madeBy(user.ref)
          : [],
    };
  }

  /**
   * Combines a grant with who owns what now. `view` is a cache key: callers with the same `view` get the same responses.
   *
   * @param grant - For this question, or a wider one. Only what this one asks is used.
   * @param revision - The current `ReadinessReader.revision()`.
   */
  async decide(
    question: Question,
    grant: Grant,
    revision: string,
  ): Promise<{ access: Access; view: string }> {
    const { teams, permissionsRegistry } = this.options;
    const { permissions, isPersonal } = question;
    const ownership = await teams.ownership(revision);
    const user = needsUser(question) ? grant.user : undefined;
    const refs = user?.ownershipRefs ?? [];
    const requested = needsRequests(question) ? grant.requested : [];
    const decisions = new Map(
      permissions.map(({ name }) => [name, grant.decisions.get(name) ?? DENY]),
    );
    const rule = new DefaultRule(ownership, { refs, requested });
    const access = new Access({
      user: isPersonal ? user : undefined,
      decisions,
      rule,
      // Backstage limits a service by its token's accessRestrictions.
      skipsRule: !grant.isUser || ownership.settings.policyOnly,
      ownership,
      teams,
      ruleset: permissionsRegistry.getPermissionRuleset(detailsResourceRef),
    });
    // Leave each decision's query id out of `view`, because it changes on every call.
    const outcomes = [...decisions.values()].map(decision =>
      'conditions' in decision ? decision.conditions : decision.result,
    );
    const who = rule.isAdmin
      ? 'admin'
      : [refs.filter(ref => ownership.mayOwnSomething(ref)).sort(), requested];
    return {
      access,
      view: JSON.stringify([outcomes, grant.isUser, who, isPersonal && user]),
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
