import type {
  ApiType,
  Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Mapping } from '../util/json/values';
import type { ApiDefinition, Composition } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import type { GroupKind } from '../model/kinds';
import type {
  Condition,
  Observed,
  ObservedOf,
  Resource,
} from '../model/observation';

/** A manifest that cannot be read, and the field that it lacks. */
export interface Incomplete {
  lacks: string;
  /** What is wrong with that field, if it is there. */
  reason?: string;
  /** The definition without that field. An estate that holds it still has the API, and says itself what is wrong. */
  partial?: ApiDefinition;
}

/** What a manifest in Git says, other than a definition. */
export type Declared =
  { composition: Composition } | { pin: Pick<Pin, 'name' | 'kind' | 'image'> };

/** Why an installed API takes no requests. */
export interface InstallFault {
  message: string;
  action: string;
  /** The definition's conditions that say more. */
  conditions?: Condition[];
}

/** A kind that an API composes, and that the estate was seen not to serve. */
export interface UnservedKind extends GroupKind {
  action: string;
}

/** Why a request that fits the schema would still create nothing. */
export interface SelectionFault {
  path: string[];
  message: string;
}

/** The one controller that reconciles all of a framework's instances. */
export interface Controller {
  name: string;
  /** Picks the ClusterRoleBinding that names its ServiceAccount. */
  isBoundBy(binding: ObservedOf<'binding'>): boolean;
  /** What it does to the kinds that it composes. */
  verbs: string[];
  /** The error that it gives, in place of a denial, for a kind that it may not list and watch. */
  cacheTimeout?: RegExp;
  /** A ClusterRole with this label is added to its own. */
  aggregationLabel: string;
  /** Nothing grants it the API's own kind, other APIs' or packages' by itself. */
  needsEveryGrant?: boolean;
}

/** A way to define APIs. Nothing outside its folder knows it by name. */
export interface Framework {
  type: ApiType;
  /** The kind that defines an API. */
  definitionKind: GroupKind;
  /** What people call that kind. */
  definitionName: string;
  /** Listed and watched on every estate. It includes `definitionKind`. */
  kinds: GroupKind[];
  /** While one of these cannot be read, a block could be missed. */
  essentialKinds: GroupKind[];
  /** A role need not grant `kinds`. Where they cannot be read, its APIs are judged by their CRDs, and no other API is affected. */
  isOptional?: boolean;
  /** The names of the CRDs that it installs for itself, which are nobody's API. */
  ownCrds?: RegExp;
  /** Text that any file with one of its manifests has. Other files are not parsed. */
  mentions: RegExp;
  /**
   * It derives a CRD from each definition, and its instances have children. Such a definition is
   * an API wherever it is found, and its CRD is no second API.
   */
  composes: boolean;
  controller?: Controller;
  /** The conditions that are true of a definition once an estate has taken it. */
  installedConditions: string[];
  /** The names under which its controllers appear in `managedFields`. */
  fieldManagers?: RegExp;

  readDefinition(manifest: Mapping): ApiDefinition | Incomplete;
  /** Reads its other manifests in Git. Nothing for one that is not its own. */
  readManifest?(manifest: Mapping): Declared | Incomplete | undefined;
  /** What to keep of an object of one of `kinds`, besides a definition. `text` redacts and caps. */
  project?(
    object: Mapping,
    resource: Resource,
    text: (value: unknown) => string | undefined,
  ): Observed[];

  /** The fields that it adds to `spec` of this kind. */
  addedFields?(
    definition: ApiDefinition,
    kind: string,
  ): Record<string, Mapping>;
  /** The schema of the CRD that it derives from a written one. */
  deriveSchema?(written: Mapping, added: Record<string, Mapping>): Mapping;

  /** The versions in which the estate's CRD is not what it would derive from the definition. */
  staleVersions?(
    definition: ApiDefinition,
    served: Record<string, Mapping>,
  ): string[];
  /** Where a field belongs that a request has at a path where the schema has none. */
  explainField?(
    path: (string | number)[],
    definition: ApiDefinition,
  ): string | undefined;
  /** Those of an API's Compositions that some request could get. */
  selectable?(definition: ApiDefinition, all: Composition[]): Composition[];
  selectionFault?(
    request: Mapping,
    definition: ApiDefinition,
  ): SelectionFault | undefined;

  /** References, as Kubernetes writes them, to the objects directly beneath this one. */
  childrenOf?(object: Mapping): unknown[];
  /** The uid of the instance that this object is directly beneath, where children name their parent. */
  parentOf?(object: Mapping): string | undefined;
  isPaused?(object: Mapping): boolean;

  /** True only if the estate was seen not to have the API. */
  isAbsent(api: GroupKind & { id: string }, view: EstateView): boolean;
  installFault(
    installed: ObservedOf<'definition'>,
    view: EstateView,
  ): InstallFault | undefined;
  /** The Warning events about the definition, newest first. */
  warningsOf?(
    definition: ApiDefinition,
    view: EstateView,
  ): ObservedOf<'warning'>[];
  unservedKinds?(composition: Composition, view: EstateView): UnservedKind[];
  /** The names of the packages that the API calls. Each must be installed under exactly that name. */
  packagesNeeded?(
    api: GroupKind & { compositeKind?: string },
    view: EstateView,
  ): string[];
  /** Picks the ClusterRoleBinding that names the ServiceAccount of a package's revision. */
  isPackageBoundBy?(binding: ObservedOf<'binding'>, revision: string): boolean;
}
