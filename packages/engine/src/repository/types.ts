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
import type { ApiIdentity, ListedApi } from './apiIdentity';
import type { PinHistory } from '../model/pinHistory';
import type { InlineDecision, ParsedRecord } from './records/types';
import type { ParsedRegister } from './register/parse';
import type { RegisterApi, RegisterDefect } from './register/schema';

/** What Kustomize or Helm makes of a file. */
export interface FileRendering {
  /** Without `estate`, for any that has no output of its own. Without `text`, the file as it is written. */
  outputs: { estate?: string; text?: string }[];
  /** The estate in whose folder it lies. */
  estate?: string;
  isTemplate?: boolean;
  isPatch?: boolean;
  /** Why this chart or overlay was not rendered. */
  problem?: string;
  /** The renders that it is an input of, and that failed. */
  failed?: { estate?: string }[];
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

export type Located<T> = T & { location: Location };

interface ForEstates {
  estate?: string;
  /** The estates from whose overlays a change takes it. */
  notOn?: string[];
}

/** A definition that the repository holds, but does not seem to offer. */
export interface SetAsideDefinition {
  definition: Located<ApiDefinition>;
  reason: string;
  /** Those that were left out with it. */
  compositions: Located<Composition>[];
}

/** What CODEOWNERS or a catalog-info.yaml says of a file. */
export interface OwnerClaim {
  file: string;
  /** As they are written. */
  names: string[];
  /** Of an entity reference that gives none. */
  namespace?: string;
  source: OwnerSource;
}

/** All that one repository's files say. It is plain JSON, and is stored as such. @public */
export interface RepositoryContent {
  /** One with an `estate` is what that estate's overlay or values give. */
  definitions: Located<ApiDefinition & ForEstates>[];
  compositions: Located<Composition & ForEstates>[];
  pins: Pin[];
  pinHistories?: PinHistory[];
  records: ParsedRecord[];
  registers: ParsedRegister[];
  registerMistakes: Problem[];
  problems: Problem[];
  /** Kinds named in files that could not be read. The register is not wrong to name them. */
  unreadKinds: string[];
  /** Templates that gave nothing, in a repository where something failed to render. */
  unrenderedPaths?: string[];
  failedRenders?: FailedRender[];
  /** The words of its registers that have mistakes, in lower case. They tell which APIs those may speak of. */
  brokenRegisterWords: string[];
  setAside?: SetAsideDefinition[];
  /** For each file that holds a definition, the stronger claim first. */
  ownerClaims?: OwnerClaim[];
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
  /** In force while the registers in `content` have mistakes. */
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
  compositions: RepositoryContent['compositions'];
  /** The register's entries. `owner` may come from elsewhere: see `ownerSource`. */
  settings: Partial<RegisterApi>;
  ownerSource?: OwnerSource;
  registeredDefects: RegisterDefect[];
  /** All of the registers' health rules, since it may compose any kind. */
  healthRules?: HealthRule[];
  knowledge: ApiKnowledge;
  /** Repositories that may speak of this API, and are not read as they stand. */
  doubts: SourceWarning[];
}

export interface SourceWarning extends NextStep {
  message: string;
  /** Nothing older stands in, so a block could be missed. */
  blind: boolean;
  /** The register in force is not the one in Git. */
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
  repositories: Repository[];
  failedRenders?: (FailedRender & { repository: string })[];
  /** Kinds that a register speaks of, and that are no API since their file could not be read. */
  unreadKinds: string[];
  /** Repositories whose register is in force on trust, since it names a kind that an unreadable estate may define. */
  provisionalRegisters?: string[];
  /** Includes the `registerMistakes`. */
  problems: Problem[];
  registerMistakes: Problem[];
}
