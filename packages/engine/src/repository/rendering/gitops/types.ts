import type { Mapping } from '../../../util/json/values';
import type { Release } from '../helmJob';
import type { Tree } from '../Tree';
import type { Variables } from './envsubst';

/** A configured estate's name, another estate's folder or cluster name, or undefined for any estate. */
export type EstateKey = string | undefined;

/** An object that an estate is given, and the file that it comes from. */
export interface Found {
  object: Mapping;
  file: string;
  estate: EstateKey;
}

/** Manifests, with or without a kustomization. */
export interface Manifests {
  tree: Tree;
  folder: string;
  /** A kustomization whose paths start at the tree's root. */
  entry: Mapping;
  /** True if files in subfolders are left out. */
  isFlat?: boolean;
  variables?: Variables;
}

export interface ChartRelease extends Release {
  tree: Tree;
  folder: string;
}

/** A chart that would have to be fetched. */
export interface RemoteChart {
  name: string;
  /** The text of the values that it is given. */
  values: string[];
}

/** Folders of which a target applies one, though which one or how is not known. */
export interface Candidates {
  /** A wildcard matches a slash too. */
  glob: string;
  /** True if the target has values, patches or variables of its own. */
  changesObjects: boolean;
}

/** What a GitOps object applies from one source. */
export interface Target {
  manifests?: Manifests;
  release?: ChartRelease;
  remote?: RemoteChart;
  within?: Candidates;
  /** What could not be followed, as a clause. */
  doubt?: string;
  /** The cluster that it names, unless that is the object's own. */
  cluster?: { name?: string; server?: string; isGenerated?: boolean };
  /** Files and folders whose names may show which estate it is for. */
  hints?: string[];
  /** True if only the hub knows whether it exists. */
  isTentative?: boolean;
}

export interface Context {
  tree: Tree;
  /** The configured estates. */
  estates: string[];
  /** Whether the URL is that of this repository. Undefined if nothing shows it. */
  isOwnUrl(url: unknown): boolean | undefined;
  /** Another object that the same estate is given. By default, in the same namespace. */
  find(kind: string, name: unknown, namespace?: unknown): Mapping | undefined;
}

/** Reads one kind of GitOps object. */
export type Reader = (object: Mapping, context: Context) => Target[];
