import type {
  Diagnosis,
  Instance,
  RequestProgress,
  TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { EstateStatus } from '../../verdicts/types';

export interface KustomizationAbove {
  path: string;
  /** Whether the kustomization includes the file, directly or through a subfolder. */
  includesFile: boolean;
}

/** The stored form of a request. It holds the object's name, but nothing else from the manifest. */
export interface RequestRecord extends Omit<
  TrackedRequest,
  keyof RequestProgress
> {
  /** The pull request's last known state on the Git host. */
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
  /** The kustomizations above the file after the merge, nearest first. Absent until they are read. */
  kustomizations?: KustomizationAbove[];
  /**
   * The existing object of this name, as last seen before the change could apply. It has no `id` if its estate was
   * renamed.
   */
  before?: Partial<Pick<Instance, 'id' | 'generation'>>;
  /** An edit of labels or annotations alone, which changes no generation. */
  isMetadataOnly?: boolean;
  /** The instance was seen not ready after the change arrived, so a later Ready reflects the change. */
  wasUnready?: boolean;
  /** A delete has been seen to finish. */
  isGone?: boolean;
  /** A later request for the same object has arrived. */
  isSuperseded?: boolean;
  /** What its requester has been notified of. */
  told?: ('ready' | 'failing')[];
}

/** The current state of a request's estate and instance. */
export interface RequestFacts {
  /** Absent if the estate is no longer configured. */
  estate?: EstateStatus;
  /** The folder that the estate's requests go to. */
  folder?: string;
  /** The API's owner. */
  owner?: string;
  instance?: Instance;
  diagnosis?: Diagnosis;
  now: number;
}
