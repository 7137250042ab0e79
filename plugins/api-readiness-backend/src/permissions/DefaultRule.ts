import type { InstanceRef } from 'backstage-plugin-api-readiness-common/internal';
import type { RowFilter } from '../state/filter';
import { groupNamedAfter, type Ownership } from './Ownership';
import type { DetailsScope } from './rules';

/** The resource that a permission is checked for. Without `api` or `owner`, it is the estate or repository itself. */
export interface Scope extends DetailsScope {
  api?: string;
  /** The names of the instances concerned. Absent unless the list is complete. */
  names?: string[];
  /** For a create: the namespace's team. */
  team?: string;
}

export interface Member {
  /** The user and their groups, in lower case. */
  refs: string[];
  /** The instances that the user's requests made. */
  requested: InstanceRef[];
}

const shortName = (ref: string) => ref.replace(/^\w+:default\//, '');

/** Who may do what when the policy sets no conditions. docs/permissions.md has it as a table. */
export class DefaultRule {
  constructor(
    private readonly ownership: Ownership,
    private readonly member: Member,
  ) {}

  get isAdmin(): boolean {
    return this.ownership.settings.admins.some(this.#is);
  }

  isOwnerOrAdmin({ owner }: Scope): boolean {
    return this.isAdmin || this.#is(owner);
  }

  mayRead(scope: Scope): boolean {
    const { estate, namespace, api, owner, names = [] } = scope;
    if (this.isOwnerOrAdmin(scope)) return true;
    if (
      namespace &&
      this.#is(this.ownership.namedTeam(scope) ?? groupNamedAfter(namespace))
    )
      return true;
    if (!api && !owner)
      return [...this.ownership.ownersOn(estate)].some(this.#is);
    const wasRequested = (name: string) =>
      this.member.requested.some(
        own =>
          own.name === name &&
          own.api === api &&
          own.estate === estate &&
          (own.namespace ?? '') === (namespace ?? ''),
      );
    return names.length > 0 && names.every(wasRequested);
  }

  /** `mayRead`, for rows of instances and failures. */
  readableRows(): RowFilter {
    const { ownership, member } = this;
    const owned = ownership.apis.filter(api => this.#is(api.settings.owner));
    const requested = Map.groupBy(
      member.requested,
      ({ estate, api, namespace }) => JSON.stringify([estate, api, namespace]),
    );
    return {
      anyOf: [
        this.isAdmin
          ? { not: { column: 'api', values: [] } }
          : { column: 'api', values: owned.map(({ id }) => id) },
        ...ownership.estates.map((estate): RowFilter => ({
          allOf: [
            { column: 'estate', values: [estate] },
            {
              column: 'namespace',
              values: ownership.namespacesOf(estate, member.refs),
            },
          ],
        })),
        ...[...requested.values()].map((group): RowFilter => ({
          allOf: [
            { column: 'estate', values: [group[0].estate] },
            { column: 'api', values: [group[0].api] },
            { column: 'namespace', values: [group[0].namespace ?? ''] },
            { column: 'name', values: group.map(({ name }) => name) },
          ],
        })),
      ],
    };
  }

  mayReview({ owner }: Scope): boolean {
    return (
      this.isAdmin ||
      (owner ? this.#is(owner) : this.ownership.settings.admins.length === 0)
    );
  }

  mayCreate(scope: Scope): boolean {
    return (
      this.isOwnerOrAdmin(scope) ||
      this.#is(scope.team) ||
      !this.whyClosed(scope)
    );
  }

  /** Why requests into a namespace are restricted. Undefined if the namespace is open to everyone. */
  whyClosed({ estate = '', namespace, team }: Scope): string | undefined {
    if (!namespace) return undefined;
    if (team)
      return `The namespace ${namespace} belongs to the team ${shortName(team)}`;
    if (this.ownership.isSystemNamespace(estate, namespace))
      return `The namespace ${namespace} is reserved for Kubernetes or a controller`;
    return this.ownership.hasReadNamespaces(estate)
      ? undefined
      : `The portal cannot list the Namespaces of ${estate}, so it does not know who owns ${namespace}`;
  }

  /** A sentence that names who can do the action, or grant the permission. */
  whomToAsk(scopes: Scope[]): string {
    const { ownership } = this;
    const roles: [string, (string | undefined)[]][] = [
      [
        "the namespace's team",
        scopes.map(scope => scope.team ?? ownership.namedTeam(scope)),
      ],
      ["the API's owner", scopes.map(({ owner }) => owner)],
      ['an admin', ownership.settings.admins],
    ];
    const named = roles.flatMap(([role, refs]) => {
      const names = new Set(refs.flatMap(ref => (ref ? shortName(ref) : [])));
      return names.size > 0 ? `${role} (${[...names].join(', ')})` : [];
    });
    return named.length > 0
      ? `Ask ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(named)}`
      : "Ask the portal's operator, who names admins in apiReadiness.admins";
  }

  readonly #is = (ref: string | undefined): boolean =>
    ref !== undefined && this.member.refs.includes(ref);
}
