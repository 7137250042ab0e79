import type {
  ApiType,
  Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition, Composition } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import type { GroupKind } from '../model/kinds';
import type {
  CompositionChoice,
  Condition,
  Observed,
  ObservedOf,
  Resource,
} from '../model/observation';
import type { Mapping } from '../util/json/values';

/** A manifest that cannot be read, and the field that it lacks. */
export interface Incomplete {
  lacks: string;
  /** What is wrong with that field, if it is there. */
  reason?: string;
  /**
   * The definition without that field. An estate that has the definition still has the API, and reports the fault
   * itself.
   */
  partial?: ApiDefinition;
}

/** What a manifest in Git declares, other than an API definition. */
export type Declared =
  { composition: Composition } | { pin: Pick<Pin, 'name' | 'kind' | 'image'> };

/** Why an installed API takes no requests. */
export interface InstallFault {
  message: string;
  action: string;
  /** The definition's conditions that explain the fault. */
  conditions?: Condition[];
}

/** Why a framework would not take a new version of an installed definition. */
export interface UpdateFault extends Pick<InstallFault, 'message' | 'action'> {
  /** Why that is not certain. */
  doubt?: string;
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
  /** The labels of its Deployment, under any release name. */
  labels: Record<string, string>;
  /** The label that it puts on every object that it composes. */
  childLabel: string;
  /** Picks the ClusterRoleBinding that names its ServiceAccount. */
  isBoundBy(binding: ObservedOf<'binding'>): boolean;
  /** The RBAC verbs that the controller needs on composed kinds. */
  verbs: string[];
  /** The error that the controller reports, instead of a 403, for a kind that it may not list and watch. */
  cacheTimeout?: RegExp;
  /** A ClusterRole with this label is aggregated into the controller's role. */
  aggregationLabel: string;
  /** The controller gets no automatic RBAC, even for the API's own kind, other APIs' kinds or packages' kinds. */
  needsEveryGrant?: boolean;
}

/** A way to define APIs, such as Crossplane or kro. Code outside the framework's folder uses only this interface. */
export interface Framework {
  type: ApiType;
  /** The kind that defines an API. */
  definitionKind: GroupKind;
  /** The short name of `definitionKind`, for messages. */
  definitionName: string;
  /** Listed and watched on every estate. It includes `definitionKind`. */
  kinds: GroupKind[];
  /** Kinds that a verdict needs: while one is unreadable, a blocking problem could be missed. */
  essentialKinds: GroupKind[];
  /**
   * RBAC for `kinds` is optional. If they are unreadable, the framework's APIs are judged by their CRDs, and other
   * APIs are unaffected.
   */
  isOptional?: boolean;
  /** Matches the framework's own CRDs, which are not listed as APIs. */
  ownCrds?: RegExp;
  /** Matches any file that holds one of the framework's manifests. Other files are not parsed. */
  mentions: RegExp;
  /**
   * The framework derives a CRD from each definition, and instances have children. Such a definition is always
   * listed as an API, and its derived CRD is not.
   */
  composes: boolean;
  /** Deleting a definition leaves its CRD and its instances. */
  keepsInstances?: boolean;
  controller?: Controller;
  /** The conditions that are True once an estate has accepted a definition. */
  installedConditions: string[];
  /** The names of the framework's controllers in `managedFields`. */
  fieldManagers?: RegExp;

  readDefinition(manifest: Mapping): ApiDefinition | Incomplete;
  /** The definition that another manifest promises in its `spec.api`, as a Kratix Promise does. */
  promisedIn?(manifest: Mapping): Mapping | undefined;
  /** Reads the framework's other manifests in Git. Returns undefined for an unrelated manifest. */
  readManifest?(manifest: Mapping): Declared | Incomplete | undefined;
  /** What to keep of an object of one of `kinds`, besides a definition. `text` redacts and caps. */
  project?(
    object: Mapping,
    resource: Resource,
    text: (value: unknown) => string | undefined,
  ): Observed[];
  /** How a folder of definitions is built into a package: the file that marks the folder, and the package's name in it. */
  packageSource?: {
    file: RegExp;
    /** Matches the text of such a file, under any name. */
    mentions: RegExp;
    read(
      manifest: Mapping,
    ): { name: string; image?: string; description?: string } | undefined;
    dependenciesIn(
      manifest: Mapping,
    ): (Pick<Pin, 'name' | 'kind' | 'image' | 'dependencyOf'> | Incomplete)[];
  };

  /** The fields that the framework adds to this kind's `spec`. */
  addedFields?(
    definition: ApiDefinition,
    kind: string,
  ): Record<string, Mapping>;
  /** The schema of the derived CRD, from the schema in the definition. */
  deriveSchema?(written: Mapping, added: Record<string, Mapping>): Mapping;

  /** The versions whose schema in the estate's CRD differs from what the definition should produce. */
  staleVersions?(
    definition: ApiDefinition,
    served: Record<string, Mapping>,
  ): string[];
  /** A hint for a request field that the schema lacks, such as the field's correct path. */
  explainField?(
    path: (string | number)[],
    definition: ApiDefinition,
  ): string | undefined;
  /** The Compositions that a request can select. */
  selectable?(definition: ApiDefinition, all: Composition[]): Composition[];
  /** The object in a request that holds its choice of Composition. */
  selectionPath?(definition: ApiDefinition): string[];
  /** Set if the request leaves the choice among several Compositions to chance. */
  selectionDoubt?(
    request: Mapping,
    definition: ApiDefinition,
  ): SelectionFault | undefined;
  selectionFault?(
    request: Mapping,
    definition: ApiDefinition,
  ): SelectionFault | undefined;

  /** Object references to this object's direct children. */
  childrenOf?(object: Mapping): unknown[];
  /** The uid of this object's parent instance, for frameworks whose children name their parent. */
  parentOf?(object: Mapping): string | undefined;
  isPaused?(object: Mapping): boolean;
  /** The reference to the Secret that gets this object's connection details. */
  secretOf?(object: Mapping): unknown;
  /** What deleting this object does to the external resource that it manages, if it says. */
  deleteRuleOf?(object: Mapping): Resource['onDelete'];
  /** The Composition that this object uses, if it is one of the framework's instances. */
  compositionOf?(object: Mapping): CompositionChoice | undefined;
  /** The fields of an instance's `spec` that the framework fills in. */
  ownFields?: string[];

  /** True only if the estate was seen not to have the API. */
  isAbsent(api: GroupKind & { id: string }, view: EstateView): boolean;
  installFault(
    installed: ObservedOf<'definition'>,
    view: EstateView,
  ): InstallFault | undefined;
  /** The framework's own objections to an update. The API server's are in the definition's `immutable`. */
  updateFault?(
    installed: ObservedOf<'definition'>,
    next: ApiDefinition,
  ): UpdateFault | undefined;
  /** The Warning events about the definition, newest first. */
  warningsOf?(
    definition: ApiDefinition,
    view: EstateView,
  ): ObservedOf<'warning'>[];
  unservedKinds?(composition: Composition, view: EstateView): UnservedKind[];
  /** The packages that the API calls, such as Composition functions. Each must be installed under exactly that name. */
  packagesNeeded?(
    api: GroupKind & { compositeKind?: string },
    view: EstateView,
  ): string[];
  /** Picks the ClusterRoleBinding that names the ServiceAccount of a package's revision. */
  isPackageBoundBy?(binding: ObservedOf<'binding'>, revision: string): boolean;
}
