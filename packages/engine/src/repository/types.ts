import type {
  Api,
  Location,
  NextStep,
  OwnerSource,
  Pin,
  PlatformRecord,
  Problem,
  Repository,
  SetAsideApi,
  SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { HealthRule } from '../ecosystems/health/rules';
import type { ApiDefinition, Composition } from '../model/definitions';
import type { GroupKind } from '../model/kinds';
import type { PinHistory } from '../model/pinHistory';
import type { ApiIdentity, ListedApi } from './apiIdentity';
import type { InlineDecision, ParsedRecord } from './records/types';
import type { ParsedRegister } from './register/parse';
import type { RegisterApi } from './register/apiEntry';
import type { RegisterDefect } from './register/schema';

/** The folders that Flux or Argo CD applies to an estate, where Git shows all of them. */
export interface AppliedFolders {
  estate: string;
  /** The link to the folder that the paths start at. */
  url?: string;
  folders: {
    path: string;
    /** What its kustomization lists, the files directly in it, or those at any depth. */
    takes: 'listed' | 'files' | 'tree';
    /** True if a GitOps object names it, and no other estate applies it. */
    isOwn?: boolean;
  }[];
}

/** What Kustomize or Helm makes of a file. */
export interface FileRendering {
  /** An output without `estate` is for every estate that has none of its own. Without `text`, it is the file as written. */
  outputs: { estate?: string; text?: string }[];
  /** The estate whose folder holds the file. */
  estate?: string;
  isTemplate?: boolean;
  isPatch?: boolean;
  /** The estates whose GitOps objects are all known, when no estate's apply the file. */
  unappliedOn?: string[];
  /** Why this chart or overlay was not rendered. */
  problem?: string;
  /** The failed renders that used this file. */
  failed?: { estate?: string }[];
  /** Set on one file, for the whole repository. */
  applied?: AppliedFolders[];
}

/** A file that was read as it is written, since its render failed. Without `estate`, on every estate. */
export interface FailedRender {
  path: string;
  estate?: string;
}

/** A file of a repository, or the reason that it was not loaded. @public */
export type SourceFile = {
  path: string;
  url?: string;
  rendering?: FileRendering;
} & ({ bytes: Uint8Array } | { refusal: string });

/** A request that a repository keeps as an example. */
export interface StoredExample extends GroupKind {
  location: Location;
  /** As YAML, without its comments. */
  text: string;
  /** Its path does not say that it is an example, so it is one only while no estate has that instance. */
  mayBeLive?: boolean;
}

export type Located<T> = T & { location: Location };

interface ForEstates {
  estate?: string;
  /** The estates whose overlay, values or entry point leave the definition out. */
  notOn?: string[];
}

export interface Promised {
  /** It is the API of a Kratix Promise. Set only until the definitions are sorted out. */
  isPromised?: boolean;
}

/** A definition that the repository holds, but does not seem to offer. */
export interface SetAsideDefinition {
  definition: Located<ApiDefinition>;
  reason: string;
  /** The Compositions that were set aside with it. */
  compositions: Located<Composition>[];
}

/** What CODEOWNERS or a catalog-info.yaml says of a file. */
export interface OwnerClaim {
  file: string;
  /** As they are written. */
  names: string[];
  /** The default namespace for a name that has none. */
  namespace?: string;
  source: OwnerSource;
}

/** A folder with a Configuration's crossplane.yaml, or a project's upbound.yaml. It ends in a slash unless it is the top. */
export interface ConfigurationSource {
  folder: string;
  name: string;
  /** Where a project is pushed. Its embedded functions are named after this. */
  image?: string;
  description?: string;
}

/** What the files around a definition say about it. */
export interface Surroundings {
  /** The API's id. */
  api: string;
  title?: string;
  description?: string;
  /** Where `description` is from. */
  source?: 'package' | 'readme';
  /** The start of the API's own README, for the search. */
  text?: string;
  /** The kinds that the code beside it names. */
  kinds?: GroupKind[];
}

/** All that one repository's files say. It is plain JSON, and is stored as such. @public */
export interface RepositoryContent {
  /** A definition with an `estate` comes from that estate's overlay or values. */
  definitions: Located<ApiDefinition & ForEstates & Promised>[];
  compositions: Located<Composition & ForEstates>[];
  pins: Pin[];
  pinHistories?: PinHistory[];
  records: ParsedRecord[];
  registers: ParsedRegister[];
  registerMistakes: Problem[];
  problems: Problem[];
  /** Kinds named in files that could not be read. The register is not wrong to name them. */
  unreadKinds: string[];
  /** Templates that produced no output, in a repository where a render failed. */
  unrenderedPaths?: string[];
  failedRenders?: FailedRender[];
  applied?: AppliedFolders[];
  /** The words of the invalid registers, in lower case. They show which APIs those registers may affect. */
  brokenRegisterWords: string[];
  setAside?: SetAsideDefinition[];
  /** For each file that holds a definition, the stronger claim first. */
  ownerClaims?: OwnerClaim[];
  configurations?: ConfigurationSource[];
  surroundings?: Surroundings[];
  examples?: StoredExample[];
}

/** @public */
export interface RepositoryReading {
  name: string;
  /** By default, files. */
  type?: Repository['type'];
  /** From the last read that worked. */
  content?: RepositoryContent;
  readAt?: string;
  error?: SourceError;
  /** Used while the registers in `content` have mistakes. */
  lastGoodRegisters?: ParsedRegister[];
}

export type ApiKnowledge = Pick<
  Api,
  | 'criteria'
  | 'openCriteria'
  | 'decisions'
  | 'defects'
  | 'narrowings'
  | 'cautions'
  | 'records'
>;

/** An API as Git describes it. @public */
export interface PlatformApi extends ApiIdentity {
  /** Its kind and group, if another API has the same kind. Show it with `labelOfApi`. */
  label?: string;
  /** The failed renders of the file that defines it. */
  failedRenders?: FailedRender[];
  /** Git's definition or, failing that, an estate's. */
  definition?: ApiDefinition & Pick<ForEstates, 'notOn'>;
  /** What Git defines for estates whose overlay or values change it. */
  variants?: ListedApi['variants'];
  isOnlyInOverlays?: boolean;
  /** Where Git defines it, if it does. */
  location?: Location;
  /** The name in the nearest crossplane.yaml above that file. */
  configuration?: string;
  surroundings?: Surroundings;
  compositions: RepositoryContent['compositions'];
  /** The register's entries. `owner` may come from elsewhere: see `ownerSource`. */
  settings: Partial<RegisterApi>;
  ownerSource?: OwnerSource;
  registeredDefects: RegisterDefect[];
  /** All of the registers' health rules, since it may compose any kind. */
  healthRules?: HealthRule[];
  knowledge: ApiKnowledge;
  /** Warnings about repositories that may affect this API, and are unreadable or have an invalid register. */
  doubts: SourceWarning[];
}

export interface SourceWarning extends NextStep {
  message: string;
  /** True if there is no earlier content to fall back on, so a block could be missed. */
  blind: boolean;
  /** True if the last good register is used in place of the one in Git. */
  lastGood?: boolean;
}

/** Everything that Git says, over all repositories. @public */
export interface Platform {
  apis: PlatformApi[];
  setAside?: SetAsideApi[];
  records: PlatformRecord[];
  /** The decisions written inside each record, in order, by its key. */
  inlineDecisions: Map<string, InlineDecision[]>;
  pins: Pin[];
  pinHistories?: PinHistory[];
  configurations?: ConfigurationSource[];
  examples?: StoredExample[];
  repositories: Repository[];
  failedRenders?: (FailedRender & { repository: string })[];
  applied?: (AppliedFolders & { repository: string })[];
  /** Kinds that a register names, but that are not listed because their file could not be read. */
  unreadKinds: string[];
  /** Repositories whose register is used unverified, because it names a kind that an unreadable estate may define. */
  provisionalRegisters?: string[];
  /** Includes the `registerMistakes`. */
  problems: Problem[];
  registerMistakes: Problem[];
}
