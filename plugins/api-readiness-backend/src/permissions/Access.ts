import { NotAllowedError } from '@backstage/errors';
import {
  AuthorizeResult,
  type Permission,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  createConditionAuthorizer,
  createConditionTransformer,
  type PermissionRuleset,
} from '@backstage/plugin-permission-node';
import type { Owner } from 'api-readiness-engine';
import type { RowFilter } from '../state/filter';
import { namespacesIn, toRowFilter } from './conditions';
import type { DefaultRule, Scope } from './DefaultRule';
import { CREATE, DETAILS, OVERRIDE, REVIEW } from './names';
import type { Ownership } from './Ownership';
import type { DetailsFilter, DetailsScope } from './rules';
import type { Teams } from './Teams';

/** What a call is about. The permission must allow at least one of the scopes. */
export interface Target {
  permission: Permission;
  scopes: Scope[];
}

interface Facts {
  /** Absent for a service, and when the response is cached for several users. */
  user?: { ref: string; ownershipRefs: string[] };
  decisions: Map<string, PolicyDecision>;
  rule: DefaultRule;
  /** A policy's ALLOW then allows everything. */
  skipsRule: boolean;
  ownership: Ownership;
  teams: Teams;
  ruleset: PermissionRuleset<DetailsScope, DetailsFilter>;
}

const REFUSED: Record<string, string> = {
  [DETAILS.name]:
    "Only the namespace's team, the requester, the API's owner or an admin may see or change this",
  [REVIEW.name]: "Only the API's owner or an admin may review or pin this",
};

/** What one caller may do, as decided for one request. */
export class Access {
  constructor(private readonly facts: Facts) {}

  /** Undefined for a service. */
  get user(): string | undefined {
    return this.facts.user?.ref;
  }

  /** @throws NotAllowedError for a service. */
  requireUser(): string {
    if (!this.user)
      throw new NotAllowedError(
        "Only a user can do this. Call it with a user's token",
      );
    return this.user;
  }

  /** The user and their groups, in lower case. Undefined for a service. */
  get ownershipRefs(): string[] | undefined {
    return this.facts.user?.ownershipRefs;
  }

  /** Undefined for a service. */
  get owner(): Owner | undefined {
    const refs = this.ownershipRefs;
    return refs && { refs, takesOwnerless: this.mayReview([{}]) };
  }

  /** False if the policy denies it everywhere. */
  has(permission: Permission): boolean {
    return this.#decision(permission).result !== AuthorizeResult.DENY;
  }

  readonly mayRead = (scope: Scope): boolean => this.#allows(DETAILS, scope);

  /** A review records its author, so a service cannot review. */
  mayReview(scopes: Scope[]): boolean {
    return (
      this.user !== undefined &&
      scopes.some(scope => this.#allows(REVIEW, scope))
    );
  }

  /** For a namespace that is known to be the caller's own, so the catalog need not be asked for its team. */
  mayCreateInOwn(scope: Scope): boolean {
    return this.#allows(CREATE, { ...scope, team: this.ownershipRefs?.[0] });
  }

  /** Only for a member of the owner, whatever the policy says. */
  mayOverride(owner: string | undefined): boolean {
    return (
      owner !== undefined &&
      this.ownershipRefs?.includes(owner) === true &&
      this.has(OVERRIDE)
    );
  }

  /** Whether the caller may read details in every namespace of the estate. */
  mayReadAllOf(estate: string): boolean {
    const decision = this.#decision(DETAILS);
    const named =
      decision.result === AuthorizeResult.CONDITIONAL
        ? namespacesIn(this.#criteria(decision))
        : [];
    return [undefined, ...named].every(namespace =>
      this.mayRead({ estate, namespace }),
    );
  }

  /** A filter for the instances and failures that the caller may read. Undefined if they may read the whole scope. */
  readableRows({ api, estate, namespace }: Scope = {}): RowFilter | undefined {
    const { rule, skipsRule, ownership } = this.facts;
    const decision = this.#decision(DETAILS);
    if (decision.result === AuthorizeResult.CONDITIONAL)
      return toRowFilter(
        this.#criteria(decision),
        ownership.apis,
        rule.readableRows(),
      );
    if (decision.result === AuthorizeResult.DENY)
      return { column: 'api', values: [] };
    const owner = ownership.apis.find(({ id }) => id === api)?.settings.owner;
    // A namespace's team can differ between estates.
    const isAll = rule.mayRead({
      api: api || 'any',
      owner,
      estate,
      namespace: estate && namespace,
    });
    return skipsRule || isAll ? undefined : rule.readableRows();
  }

  /** Why the caller may not do this, and whom to ask. Undefined if they may. */
  async refusal({
    permission,
    scopes: asked,
  }: Target): Promise<string | undefined> {
    const { rule, teams } = this.facts;

    const isCreate = permission.name === CREATE.name;
    // Finding a namespace's team can take a call to the catalog, which owners and admins need not wait for.
    const needsTeam =
      isCreate &&
      !(this.#isUnconditionalAllow(permission) && this.facts.skipsRule) &&
      !asked.every(scope => rule.isOwnerOrAdmin(scope));
    const found = needsTeam ? await teams.teamsOf(asked) : [];
    const scopes = asked.map((scope, index) => ({
      ...scope,
      team: found[index],
    }));
    if (scopes.some(scope => this.#allows(permission, scope))) return undefined;

    if (!this.#isUnconditionalAllow(permission))
      return this.#refusedByPolicy(permission);
    return `${isCreate ? rule.whyClosed(scopes[0]) : REFUSED[permission.name]}. ${rule.whomToAsk(scopes)}`;
  }

  /** @throws NotAllowedError */
  async require(
    permissions: Permission[],
    targets: () => Promise<Target[]>,
  ): Promise<void> {
    const denied = permissions.find(permission => !this.has(permission));
    if (denied) throw new NotAllowedError(this.#refusedByPolicy(denied));
    for (const target of await targets()) {
      const refusal = await this.refusal(target);
      if (refusal) throw new NotAllowedError(refusal);
    }
  }

  #refusedByPolicy({ name }: Permission): string {
    return `This needs the permission ${name}, which the portal's policy does not give you here. ${this.facts.rule.whomToAsk([])}`;
  }

  #isUnconditionalAllow(permission: Permission): boolean {
    return this.#decision(permission).result === AuthorizeResult.ALLOW;
  }

  #allows(permission: Permission, scope: Scope): boolean {
    const { skipsRule, ruleset } = this.facts;
    if (this.#isUnconditionalAllow(permission))
      return skipsRule || this.#allowsByDefault(permission, scope);
    return createConditionAuthorizer(ruleset)(this.#decision(permission), {
      ...scope,
      isAllowedByDefault: this.#allowsByDefault(permission, scope),
    });
  }

  #allowsByDefault({ name }: Permission, scope: Scope): boolean {
    const { rule } = this.facts;
    if (name === CREATE.name) return rule.mayCreate(scope);
    return name === REVIEW.name ? rule.mayReview(scope) : rule.mayRead(scope);
  }

  #criteria(decision: Extract<PolicyDecision, { conditions: unknown }>) {
    return createConditionTransformer(this.facts.ruleset)(decision.conditions);
  }

  /** Throws for an undeclared permission: it is not in the cache key, so a response could reach a user who lacks it. */
  #decision({ name }: Permission): PolicyDecision {
    const decision = this.facts.decisions.get(name);
    if (!decision) throw new Error(`The route does not declare ${name}`);
    return decision;
  }
}
