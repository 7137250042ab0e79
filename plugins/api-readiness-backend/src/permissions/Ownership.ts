import {
  readinessOn,
  type EstateNamespaces,
  type PlatformApi,
} from 'api-readiness-engine';
import type { AccessSettings } from '../config/settings';
import type { ReadinessState } from '../state/ReadinessReader';

const GROUP_PREFIX = 'group:default/';

export const groupNamedAfter = (namespace: string): string =>
  GROUP_PREFIX + namespace.toLowerCase();

/** Kubernetes' own namespaces, and those in which controllers are usually installed. */
const SYSTEM_NAMESPACE = /^kube-|-system$|^(?:argocd|crossplane|kro)$/;

/** Who owns each API and namespace, as far as Git, the config and the estates say. */
export class Ownership {
  readonly #named = new Map<string, Map<string, string>>();
  readonly #ownersOn = new Map<string | undefined, Set<string>>();
  #owners?: Set<string>;

  constructor(
    readonly settings: AccessSettings,
    private readonly state: Pick<ReadinessState, 'platform' | 'statuses'>,
    private readonly namespaces: Map<string, EstateNamespaces | undefined>,
  ) {}

  get apis(): PlatformApi[] {
    return this.state.platform.apis;
  }

  get estates(): string[] {
    return this.state.statuses.map(({ name }) => name);
  }

  /** The owners of the APIs that an estate may have. Without an estate, those of all APIs. */
  ownersOn(estate?: string): Set<string> {
    const status = this.state.statuses.find(({ name }) => name === estate);
    // An estate that cannot be read keeps the APIs that it last had.
    const isThere = ({ id }: PlatformApi) =>
      !status ||
      readinessOn({ ...status, error: undefined }, id).verdict !==
        'not-installed';
    const owners =
      this.#ownersOn.get(estate) ??
      new Set(
        this.apis.filter(isThere).flatMap(api => api.settings.owner ?? []),
      );
    this.#ownersOn.set(estate, owners);
    return owners;
  }

  /** The team that the config or the Namespace's annotation names. */
  namedTeam({
    estate = '',
    namespace = '',
  }: {
    estate?: string;
    namespace?: string;
  }): string | undefined {
    return this.#namedOn(estate).get(namespace);
  }

  /** The namespaces of an estate that belong to any of these entities. */
  namespacesOf(estate: string, refs: string[]): string[] {
    const named = this.#namedOn(estate);
    return [
      ...[...named]
        .filter(([, team]) => refs.includes(team))
        .map(([namespace]) => namespace),
      ...refs
        .filter(ref => ref.startsWith(GROUP_PREFIX))
        .map(ref => ref.slice(GROUP_PREFIX.length))
        .filter(namespace => !named.has(namespace)),
    ];
  }

  /** Whether an entity could own anything. False for most user references, so a team's members share cached responses. */
  mayOwnSomething(ref: string): boolean {
    this.#owners ??= new Set([
      ...this.ownersOn(),
      ...this.settings.tenants.values(),
      ...this.estates.flatMap(estate => [...this.#namedOn(estate).values()]),
    ]);
    return ref.startsWith(GROUP_PREFIX) || this.#owners.has(ref);
  }

  isSystemNamespace(estate: string, namespace: string): boolean {
    return (
      SYSTEM_NAMESPACE.test(namespace) ||
      this.namespaces.get(estate)?.controllers.includes(namespace) === true
    );
  }

  /** False until the estate's Namespaces have been listed. Until then, any namespace may have an owner. */
  hasReadNamespaces(estate: string): boolean {
    return this.namespaces.get(estate)?.owners !== undefined;
  }

  #namedOn(estate: string): Map<string, string> {
    const named =
      this.#named.get(estate) ??
      new Map([
        ...(this.namespaces.get(estate)?.owners ?? []),
        ...this.settings.tenants,
      ]);
    this.#named.set(estate, named);
    return named;
  }
}
