import type {
  Diagnosis,
  Instance,
  RequestProgress,
  TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { EstateStatus } from '../../verdicts/types';

export interface KustomizationAbove {
  path: string;
  /** Directly, or through a folder beneath it. */
  includesFile: boolean;
}

/** All that is stored of a request. It has no part of the manifest but its name. */
export interface RequestRecord extends Omit<
  TrackedRequest,
  keyof RequestProgress
> {
  /** What the Git host last said of its pull request. */
  host?: {
    mergeCommit?: string;
    hasConflict?: boolean;
    error?: string;
    /** Set until the host has confirmed the pull request. */
    intent?: 'pending' | 'abandoned';
  };
  /** Somebody else sent the same change first, and is its requester. */
  isDuplicate?: boolean;
  /** For a create that brought a new instance: that instance's `createdAt`, or '' if it has none. */
  made?: string;
  /** As they were after the merge, the nearest first. Absent until they are read. */
  kustomizations?: KustomizationAbove[];
  /** The object of that name, as it was last seen before the change could apply. It has no id once its estate is renamed. */
  before?: Partial<Pick<Instance, 'id' | 'generation'>>;
  /** It has been seen in trouble since it arrived, so a later Ready is a new one. */
  wasUnready?: boolean;
  /** A delete has been seen to finish. */
  isGone?: boolean;
  /** A later request for the same object has arrived. */
  isSuperseded?: boolean;
  /** What its requester has been notified of. */
  told?: ('ready' | 'failing')[];
}

/** What is known now of the place that a request goes to. */
export interface RequestFacts {
  /** Absent if it is no longer configured. */
  estate?: EstateStatus;
  /** The folder that the estate's requests go to. */
  folder?: string;
  /** Of its API. */
  owner?: string;
  instance?: Instance;
  diagnosis?: Diagnosis;
  now: number;
}
