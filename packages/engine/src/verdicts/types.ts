import type {
  EstatePackage,
  Finding,
  GitProvider,
  Incident,
  KeyReader,
  Party,
  Readiness,
  RunningPackage,
  SetupChange,
  SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { HubReading } from '../ecosystems/delivery/hubs';
import type { RepositoryDeliveries } from '../ecosystems/delivery/repositoryDeliveries';
import type { EstateView } from '../model/EstateView';
import type { GroupKind } from '../model/kinds';
import type { ObservedOf } from '../model/observation';
import type { PlatformApi } from '../repository/types';
import { EstateAccess } from './access/EstateAccess';
import type { Cause } from './causes/moduleCauses';
import type { Deliveries } from './Deliveries';
import type { FailureGroup } from './failuresByCause';
import { InstanceSet } from './InstanceSet';
import type { ReadinessCheck } from './moduleCheckTypes';
import type { PackageIndex } from './packages';
import type { Revisions } from './Revisions';
import type { Clock } from './trees/Clock';

/** What a healthy instance shows, by kind. It names no tenant. @public */
export interface Proof {
  ready: string[];
  /** Kinds that report no readiness, and count by existing. */
  present: string[];
  /** Kinds that are never read. */
  skipped: string[];
  /** What a vendor itself called healthy. */
  vouched: string[];
}

/** A subject who can read a credential. Without `namespace`, they can in every namespace. @public */
export type Reader = Omit<KeyReader, 'estate'>;

/** The packages and the proof behind a verdict, for history and evidence. @public */
export interface VerdictBasis {
  packages: RunningPackage[];
  proof?: Proof;
  /** By narrowing: who can read what it exposes. Absent if that is not known. */
  readers?: Record<string, Reader[]>;
  /** Absent if the API is not installed, and in what earlier releases stored. */
  grounds?: Grounds;
}

/** With the findings and the unhealthy instances, all that is needed to judge an API by another register. @public */
export interface Grounds {
  /** The name of the check behind each finding, in the findings' order. */
  foundBy: string[];
  /** The ids of the APIs that it composes, each with whether every request does. */
  composes: Record<string, boolean>;
  provenBy: number;
  outdatedHealthy: number;
  latest: string[];
  /** The keys of the cohorts that run something which a new request would not get. */
  outdated: string[];
  /** When the newest instance that counts as proof was created. */
  newestProof?: string;
  /** The evidence that could not be read. */
  unread: ('packages' | 'events' | 'trees')[];
}

/** The last reading of a pin, package, Composition, graph or schema. @public */
export interface KnownPart {
  /** The API that it belongs to. A package belongs to each API that needs it. */
  api?: string;
  version: string;
  /** For a version that is a hash: the uid and generation of the object that was hashed. */
  source?: string;
  /** The latest time on its objects or commits. Nothing up to then is news. */
  datedUpTo?: string;
  /** Set while it is absent or cannot be read. */
  lastSeenAt?: string;
  /** Its last few changes, oldest first, for some days after `foundAt`. */
  changes?: SetupChange[];
  /** When the last of them was found, in Unix milliseconds. */
  foundAt?: number;
}

/** Every API's readiness on one estate, when it was last read. It is plain JSON. @public */
export interface EstateAssessment {
  observedAt: string;
  /** When the newest file of a snapshot was saved. */
  changedAt?: string;
  /** When a backend last judged it, which for a snapshot is not when it was observed. Absent in what 0.1.0 stored. */
  judgedAt?: string;
  packages: EstatePackage[];
  /** By the API's id. They have no `observedAt`, so a new reading leaves them the same objects. `readinessOn` adds it. */
  apis: Record<string, Readiness>;
  /** What each API's verdict rests on, by the API's id. */
  verdictBases: Record<string, VerdictBasis>;
  incidents: Incident[];
  /** What the APIs are made of. Absent in what 0.2.0 and earlier stored. */
  parts?: Record<string, KnownPart>;
  /** The GitOps objects that apply the estate's repository of requests, if it has one. */
  requestDeliveries?: RepositoryDeliveries;
  /** What its Argo CD applies to other clusters, for the replicas that judge those. */
  asHub?: HubReading;
}

/** An estate's last assessment and, if that is not current, the reason. @public */
export interface EstateStatus {
  name: string;
  source: 'live' | 'snapshot';
  requestsGoTo?: GitProvider;
  requestsRepository?: { url: string; needsUserToken: boolean };
  assessment?: EstateAssessment;
  error?: SourceError;
}

/** What modules add to an assessment. @public */
export interface AssessmentExtensions {
  checks: readonly ReadinessCheck[];
  causes: readonly Cause[];
}

/** An API that another one composes, through one of its kinds, and its verdict on the same estate. */
export interface Dependency {
  api: PlatformApi;
  kind: GroupKind;
  readiness: Readiness;
}

/** What the ruling, and the checks that depend on the register's defects, may look at. It can be restored from `Grounds`. */
export interface RulingContext extends Pick<
  CheckContext,
  'api' | 'estateId' | 'team' | 'causes' | 'failures' | 'dependencies'
> {
  instances: Pick<
    InstanceSet,
    'notable' | 'counts' | 'size' | 'settling' | 'hasProofSince'
  >;
  revisions: Pick<
    Revisions,
    'provenBy' | 'outdatedHealthy' | 'latest' | 'isCurrent'
  >;
  packages: Pick<PackageIndex, 'isKnown' | 'runsFixOf'> & {
    find(name: string): EstatePackage | undefined;
  };
}

/** All that a check may look at: one API on one estate. */
export interface CheckContext {
  /** The estate's name. */
  estate?: string;
  /** Stays when the estate is renamed. */
  estateId: string;
  api: PlatformApi;
  view: EstateView;
  /** The estate's own definition of the API. */
  installed?: ObservedOf<'definition'>;
  instances: InstanceSet;
  /** Absent if the estate's roles and bindings are not known. */
  access?: EstateAccess;
  previous?: Readiness;
  packages: PackageIndex;
  deliveries: Deliveries;
  /** The names of the packages that the API needs. */
  needs: string[];
  clock: Clock;
  /** Who acts on the API, as the subject of a next step. */
  team: Party;
  /** The causes that modules add. */
  causes: readonly Cause[];
  /** The failing and silent instances, by cause. */
  failures: FailureGroup[];
  revisions: Revisions;
  /** The other APIs that this one composes. */
  dependencies: (Omit<Dependency, 'kind'> & { isAlways: boolean })[];
}

export type Check = (context: CheckContext) => Finding[];

export type RulingCheck = (context: RulingContext) => Finding[];
