import type {
  Effect,
  EstatePackage,
  InstanceNode,
  InstanceState,
} from 'backstage-plugin-api-readiness-common';

/** One request that is not healthy. @public */
export interface InstanceView {
  readonly namespace?: string;
  readonly name: string;
  readonly createdAt?: string;
  readonly state: InstanceState;
  /** The request and all that is composed beneath it, depth first. */
  readonly nodes: readonly Readonly<Omit<InstanceNode, 'warnings'>>[];
  /** The node that is the root cause, if any node has a problem. */
  readonly cause?: Readonly<Omit<InstanceNode, 'warnings'>>;
}

/** All that a module's check sees: one installed API on one estate. It is frozen. @public */
export interface CheckView {
  readonly estate: string;
  /** The time to judge by, in Unix milliseconds. For a snapshot, it may be in the past. */
  readonly now: number;
  readonly api: {
    readonly id: string;
    readonly group: string;
    readonly kind: string;
    readonly owner?: string;
  };
  /** The packages that the API needs. One that could not be read is `unverifiable`. */
  readonly packages: readonly Readonly<EstatePackage>[];
  /** Absent if the instances could not be read. */
  readonly instances?: {
    readonly counts: Readonly<Record<InstanceState, number>>;
    /** Healthy instances are only counted, so that a check stays quick on a large estate. */
    readonly unhealthy: readonly InstanceView[];
  };
}

/** What a module's check found. @public */
export interface CheckFinding {
  /** In lower case, with hyphens. It is shown after the check's id, as `id/code`. */
  code: string;
  effect: Effect;
  /** What was seen. Anyone may read it, so it must name no instance. */
  message: string;
  /** Who does what. Anyone may read it. */
  step: { who: string; action: string };
  /** Instances from the view. Their names and errors are shown to users who may read their namespace's details. */
  instances?: readonly InstanceView[];
  /** Shown to those who may read details that belong to no namespace. */
  details?: readonly { summary: string; error?: string }[];
}

/** A company's own check. @public */
export interface ReadinessCheck {
  /** In lower case, with hyphens. */
  id: string;
  /** Called whenever the API changes on an estate, so it must be quick and do no I/O. */
  run(view: CheckView): readonly CheckFinding[];
}
