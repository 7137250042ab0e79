import { Api } from './backstage-plugin-api-readiness-common';
import type { Diagnosis } from './backstage-plugin-api-readiness-common';
import type { Estate } from './backstage-plugin-api-readiness-common';
import type { EstatePackage } from './backstage-plugin-api-readiness-common';
import { Failure } from './backstage-plugin-api-readiness-common';
import type { GitProvider } from './backstage-plugin-api-readiness-common';
import type { Instance } from './backstage-plugin-api-readiness-common';
import type { Location as Location_2 } from './backstage-plugin-api-readiness-common';
import type { Pin } from './backstage-plugin-api-readiness-common';
import type { PlatformRecord } from './backstage-plugin-api-readiness-common';
import type { PreflightReason } from './backstage-plugin-api-readiness-common';
import type { PreflightResult } from './backstage-plugin-api-readiness-common';
import type { Problem } from './backstage-plugin-api-readiness-common';
import type { Readiness } from './backstage-plugin-api-readiness-common';
import type { Repository } from './backstage-plugin-api-readiness-common';
import { RequestForm } from './backstage-plugin-api-readiness-common';
import { Review } from './backstage-plugin-api-readiness-common';
import { ReviewItem } from './backstage-plugin-api-readiness-common';
import { RunningPackage } from './backstage-plugin-api-readiness-common';
import { SourceError } from './backstage-plugin-api-readiness-common';
import type { Span } from './backstage-plugin-api-readiness-common';
import { z } from 'zod';
export const ACCESS_REVIEW_PATH = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
type AccessRequest = { user: string; groups?: string[]; verb: string; } & (ResourceTarget | { path: string; });
export class AccessReviewer { constructor(transport: KubeTransport); allows(request: AccessRequest, signal?: AbortSignal): Promise<boolean>; get answers(): Record<string, boolean>; confirm(denials: ReadonlyMap<string, AccessRequest>): Promise<boolean>; }
export type ApiDefinition = z.infer<typeof apiDefinitionSchema>;
declare const apiDefinitionSchema: z.ZodObject<{ id: z.ZodString; type: z.ZodEnum<{ xrd: "xrd"; crd: "crd"; }>; group: z.ZodString; kind: z.ZodString; plural: z.ZodString; compositeKind: z.ZodOptional<z.ZodString>; compositePlural: z.ZodOptional<z.ZodString>; namespaced: z.ZodBoolean; version: z.ZodString; offersStatus: z.ZodBoolean; description: z.ZodOptional<z.ZodString>; schema: z.ZodRecord<z.ZodString, z.ZodUnknown>; otherSchemas: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>; isLegacy: z.ZodBoolean; servedSchemas: z.ZodRecord<z.ZodString, z.ZodString>; }, z.core.$strip>;
type ApiIdentity = Pick<ApiDefinition, 'id' | 'kind' | 'group' | 'plural' | 'type' | 'compositeKind'>;
type ApiKnowledge = Pick<Api, 'criteria' | 'openCriteria' | 'decisions' | 'defects' | 'narrowings' | 'records'>;
declare const apiSchema: z.ZodObject<{ kind: z.ZodString; group: z.ZodOptional<z.ZodString>; owner: z.ZodOptional<z.ZodString>; packages: z.ZodOptional<z.ZodArray<z.ZodString>>; expects: z.ZodOptional<z.ZodArray<z.ZodString>>; unusable: z.ZodOptional<z.ZodString>; graceMinutes: z.ZodOptional<z.ZodNumber>; controller: z.ZodOptional<z.ZodObject<{ serviceAccount: z.ZodOptional<z.ZodString>; verbs: z.ZodOptional<z.ZodArray<z.ZodString>>; }, z.core.$strict>>; }, z.core.$strict>;
export function assessConfirmed(options: AssessOptions, reviewer: AccessReviewer | undefined): Promise<AssessedEstate>;
export interface AssessedEstate { assessment: EstateAssessment; instances: Instance[]; }
export function assessEstate(options: AssessOptions): AssessedEstate;
export interface AssessOptions extends Circumstances { estate: string; observation: Observation; previous?: AssessedEstate; }
export class Assessor { constructor(estate: string, assessment?: EstateAssessment | undefined, instances?: Instance[]); assess(circumstances: Circumstances): Generator<unknown, EstateAssessment>; assessment?: EstateAssessment | undefined; get denials(): ReadonlyMap<string, AccessRequest>; get instances(): Instance[]; receive(input: Sight): void; takeChanges(): InstanceChanges; }
export function buildForm(api: PlatformApi, input: Pick<PreflightContext, 'estate' | 'definitions'>): RequestForm | undefined;
export function buildPlatform(readings: RepositoryReading[], onEstates?: ApiDefinition[]): Platform;
export function buildQueue(desk: Desk): ReviewItem[];
export interface Change { after: Observed[]; before: Observed[]; }
export function chooseEvictions(failures: { id: string; likeness: string; }[], cap: number): string[];
export class Chronicle { constructor(estate: string, open: ChronicleEntries, observedAt?: string); catchUp(instances: Instance[], platform: Platform, assessment: EstateAssessment): void; markSaved(): void; noteAssessment(assessment: EstateAssessment, changes: InstanceChanges, platform: Platform, now: Date): void; noteOutOfSight(reason: string, at: string): void; get unsaved(): ChronicleEntries; }
export interface ChronicleEntries { failures: Failure[]; proofs: SeenProof[]; spans: Span[]; }
export interface Circumstances { answers?: Observation['answers']; now: Date; platform: Platform; vendor?: VendorView; }
export function composeNotices(due: Signal[]): { keys: string[]; notice: Notice; }[];
type Composition = z.infer<typeof compositionSchema>;
declare const compositionSchema: z.ZodObject<{ name: z.ZodString; composite: z.ZodObject<{ group: z.ZodString; kind: z.ZodString; }, z.core.$strip>; functions: z.ZodArray<z.ZodString>; composes: z.ZodArray<z.ZodObject<{ group: z.ZodString; kind: z.ZodString; }, z.core.$strip>>; }, z.core.$strip>;
export function conclude(request: unknown, api: string | undefined, found: PreflightReason[], redact: Redactor): PreflightResult;
export function contentOf(records: ParsedRecord[]): RepositoryContent;
export function createMask(patterns?: readonly string[]): Redactor;
export function createRedactor(patterns?: readonly string[]): Redactor;
export function decodeText(bytes: Uint8Array): string;
declare const defectSchema: z.ZodObject<{ vendor: z.ZodOptional<z.ZodString>; evidence: z.ZodOptional<z.ZodPreprocess<z.ZodEnum<{ inferred: "inferred"; observed: "observed"; }>, unknown>>; upstream: z.ZodOptional<z.ZodObject<{ status: z.ZodPreprocess<z.ZodEnum<{ filed: "filed"; "not-filed": "not-filed"; "wont-file": "wont-file"; }>, unknown>; url: z.ZodOptional<z.ZodURL>; }, z.core.$strict>>; explanation: z.ZodOptional<z.ZodString>; effect: z.ZodPreprocess<z.ZodEnum<{ blocks: "blocks"; degrades: "degrades"; notice: "notice"; }>, unknown>; signature: z.ZodOptional<z.ZodString>; when: z.ZodOptional<z.ZodString>; fixedIn: z.ZodOptional<z.ZodObject<{ package: z.ZodString; versions: z.ZodOptional<z.ZodArray<z.ZodString>>; affected: z.ZodOptional<z.ZodArray<z.ZodString>>; }, z.core.$strict>>; id: z.ZodString; title: z.ZodString; apis: z.ZodArray<z.ZodString>; record: z.ZodOptional<z.ZodString>; date: z.ZodOptional<z.ZodPreprocess<z.ZodISODate, unknown>>; reviewEveryDays: z.ZodOptional<z.ZodInt>; }, z.core.$strict>;
export function definitionsIn(input: Observation, earlier?: ApiDefinition[]): ApiDefinition[];
export interface Desk { now: Date; platform: Platform; proofs: SeenProof[]; reviews: ReadonlyMap<string, StoredReview[]>; statuses: EstateStatus[]; }
export function didYouMean(word: string, candidates: readonly string[]): string;
interface Doubt { blind: boolean; message: string; next: string; }
export function draftDefect(original: Failure, mask: Redactor): string;
export function draftRegister(platform: Platform): { yaml: string; register: Record<string, unknown>; };
export const DRY_RUN_QUERY = "?dryRun=All&fieldValidation=Strict";
export function errorMessage(error: unknown): string;
export interface EstateAssessment { apis: Record<string, Readiness>; footings: Record<string, Footing>; observedAt: string; packages: EstatePackage[]; }
export type EstateReading = Sight | { source: Observation['source']; error: SourceError; };
export class EstateSetupError extends Error { constructor(message: string, next: string, detail?: string | undefined); readonly detail?: string | undefined; readonly next: string; }
export interface EstateStatus { assessment?: EstateAssessment; error?: SourceError; name: string; requestsGoTo?: GitProvider; source: 'live' | 'snapshot'; }
export interface EstateToAsk { name: string; objects?: RbacObject[]; reviewer?: Pick<AccessReviewer, 'allows'>; }
export function explain(message: string, input: ExplainOptions): Diagnosis;
export function explainInstance(input: Instance, input2: Platform, redact: Redactor): Diagnosis | undefined;
export interface ExplainOptions { apis?: PlatformApi[]; redact: Redactor; sighting?: Sighting; }
export function failureAsMarkdown(original: Failure, mask: Redactor): string;
interface FieldPick { fields: Record<string, string[][]>; kinds: GroupKind[]; }
export class FileSelector { constructor(exclude?: readonly string[]); admit(path: string, size: number): string | undefined; excludes(path: string): boolean; wants(path: string): boolean; }
export function fingerprint(value: unknown): string;
export interface Footing { packages: RunningPackage[]; proof?: Proof; }
export function giveWay(): Promise<void>;
export class GrafanaObserver { constructor(stacks: ObservedStack[]); picksFor(estate: string): FieldPick[]; refresh(estate: string): Promise<void>; viewFrom(estate: string): VendorView; }
interface GrafanaStackOptions { interval: number; namespace: string; redact: Redactor; token: string; url: string; }
type GroupKind = z.infer<typeof groupKindSchema>;
declare const groupKindSchema: z.ZodObject<{ group: z.ZodString; kind: z.ZodString; }, z.core.$strip>;
export function holdsSecret(text: string, redact: Redactor): boolean;
export function inClusterTransport(): KubeTransport;
interface InlineDecision { amendment: boolean; criterion?: number; date?: string; passage: string; summary: string; }
export interface InstanceChanges { changed: Instance[]; passed: Instance[]; removed: Instance[]; }
export function isOverridable(input: PreflightReason): boolean;
export interface Issue { body: string; createdAt?: string; isOpen: boolean; labels: string[]; number: number; project: string; title: string; url?: string; }
type KindReading = z.infer<typeof kindReadingSchema>;
declare const kindReadingSchema: z.ZodObject<{ group: z.ZodString; kind: z.ZodString; served: z.ZodOptional<z.ZodBoolean>; plural: z.ZodOptional<z.ZodString>; namespaced: z.ZodOptional<z.ZodBoolean>; hasStatus: z.ZodOptional<z.ZodBoolean>; error: z.ZodOptional<z.ZodObject<{ message: z.ZodString; next: z.ZodString; detail: z.ZodOptional<z.ZodString>; detailWithheld: z.ZodOptional<z.ZodBoolean>; }, z.core.$strip>>; }, z.core.$strip>;
export function kubeconfigTransport(options: { path?: string; context?: string; }): KubeTransport;
export interface KubeResponse { body: AsyncIterable<Uint8Array>; retryAfter?: string; status: number; }
export interface KubeTransport { dryRun(path: string, options: { body: string; signal: AbortSignal; }): Promise<KubeResponse>; get(path: string, options: { accept: string; signal: AbortSignal; }): Promise<KubeResponse>; reviewAccess(options: { body: string; signal: AbortSignal; }): Promise<KubeResponse>; }
export interface LeastRole { caveats: string[]; role: { apiVersion: string; kind: string; metadata: { name: string; }; rules: { apiGroups: string[]; resources: string[]; verbs: string[]; }[]; }; }
export function leastRole(platform: Platform, observations: Observation[], input: { name: string; dryRun?: boolean; }): LeastRole;
export function likenessOfFailure(input: Failure): string;
export class LiveEstate { constructor(options: LiveEstateOptions); setPlan(plan: ReadPlan): void; stop(): Promise<void>; }
export interface LiveEstateOptions { onProgress?(progress: { objects: number; kind: string; }): void; onReading(reading: EstateReading): void | Promise<void>; plan: ReadPlan; redact: Redactor; timing?: Timing; transport: KubeTransport; watch?: boolean; }
export function loadDirectory(directory: string, exclude?: readonly string[], input?: { withIgnored?: boolean; }): Promise<SourceFile[]>;
export function loadSnapshot(location: string, plan: ReadPlan, redact: Redactor): Promise<EstateReading>;
type Located<T> = T & { location: Location_2; };
export function mergeFailures(first: Failure, later: Failure): Failure;
declare const narrowingSchema: z.ZodObject<{ rule: z.ZodOptional<z.ZodString>; summary: z.ZodOptional<z.ZodString>; status: z.ZodOptional<z.ZodPreprocess<z.ZodEnum<{ temporary: "temporary"; permanent: "permanent"; }>, unknown>>; because: z.ZodOptional<z.ZodString>; rejected: z.ZodOptional<z.ZodArray<z.ZodString>>; exposes: z.ZodOptional<z.ZodObject<{ group: z.ZodString; resource: z.ZodString; }, z.core.$strict>>; revisit: z.ZodOptional<z.ZodString>; id: z.ZodString; title: z.ZodString; apis: z.ZodArray<z.ZodString>; record: z.ZodOptional<z.ZodString>; date: z.ZodOptional<z.ZodPreprocess<z.ZodISODate, unknown>>; reviewEveryDays: z.ZodOptional<z.ZodInt>; }, z.core.$strict>;
export interface Notice { description: string; link: string; owners: string[]; severity: 'high' | 'normal' | 'low'; title: string; }
export interface Observation { answers?: Record<string, boolean>; asOf?: string; isComplete: boolean; items: Observed[]; kinds: KindReading[]; observedAt: string; rules: string[]; source: 'live' | 'snapshot'; }
type Observed = z.infer<typeof observedSchema>;
type ObservedOf<T extends Observed['type']> = Extract<Observed, { type: T; }>;
declare const observedSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{ group: z.ZodString; kind: z.ZodString; namespace: z.ZodOptional<z.ZodString>; type: z.ZodLiteral<"resource">; name: z.ZodString; uid: z.ZodOptional<z.ZodString>; createdAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; observedGeneration: z.ZodOptional<z.ZodNumber>; deleting: z.ZodOptional<z.ZodBoolean>; paused: z.ZodOptional<z.ZodBoolean>; hasStatus: z.ZodBoolean; conditions: z.ZodArray<z.ZodObject<{ type: z.ZodString; status: z.ZodString; reason: z.ZodOptional<z.ZodString>; message: z.ZodOptional<z.ZodString>; changedAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; }, z.core.$strip>>; phase: z.ZodOptional<z.ZodObject<{ state: z.ZodEnum<{ ready: "ready"; pending: "pending"; failed: "failed"; }>; text: z.ZodString; }, z.core.$strip>>; children: z.ZodArray<z.ZodObject<{ group: z.ZodString; kind: z.ZodString; namespace: z.ZodOptional<z.ZodString>; name: z.ZodOptional<z.ZodString>; }, z.core.$strip>>; matched: z.ZodOptional<z.ZodArray<z.ZodString>>; unevaluated: z.ZodOptional<z.ZodArray<z.ZodString>>; picked: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>>; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"definition">; definition: z.ZodObject<{ id: z.ZodString; type: z.ZodEnum<{ xrd: "xrd"; crd: "crd"; }>; group: z.ZodString; kind: z.ZodString; plural: z.ZodString; compositeKind: z.ZodOptional<z.ZodString>; compositePlural: z.ZodOptional<z.ZodString>; namespaced: z.ZodBoolean; version: z.ZodString; offersStatus: z.ZodBoolean; description: z.ZodOptional<z.ZodString>; schema: z.ZodRecord<z.ZodString, z.ZodUnknown>; otherSchemas: z.ZodRecord<z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>>; isLegacy: z.ZodBoolean; servedSchemas: z.ZodRecord<z.ZodString, z.ZodString>; }, z.core.$strip>; conditions: z.ZodArray<z.ZodObject<{ type: z.ZodString; status: z.ZodString; reason: z.ZodOptional<z.ZodString>; message: z.ZodOptional<z.ZodString>; changedAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; }, z.core.$strip>>; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"crd">; name: z.ZodString; owner: z.ZodOptional<z.ZodObject<{ kind: z.ZodString; name: z.ZodString; }, z.core.$strip>>; }, z.core.$strip>, z.ZodObject<{ name: z.ZodString; composite: z.ZodObject<{ group: z.ZodString; kind: z.ZodString; }, z.core.$strip>; functions: z.ZodArray<z.ZodString>; composes: z.ZodArray<z.ZodObject<{ group: z.ZodString; kind: z.ZodString; }, z.core.$strip>>; type: z.ZodLiteral<"composition">; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"package">; kind: z.ZodEnum<{ Function: "Function"; Provider: "Provider"; Configuration: "Configuration"; }>; name: z.ZodString; requested: z.ZodOptional<z.ZodString>; conditions: z.ZodArray<z.ZodObject<{ type: z.ZodString; status: z.ZodString; reason: z.ZodOptional<z.ZodString>; message: z.ZodOptional<z.ZodString>; changedAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; }, z.core.$strip>>; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"revision">; kind: z.ZodEnum<{ Function: "Function"; Provider: "Provider"; Configuration: "Configuration"; }>; name: z.ZodString; package: z.ZodString; image: z.ZodString; active: z.ZodBoolean; conditions: z.ZodArray<z.ZodObject<{ type: z.ZodString; status: z.ZodString; reason: z.ZodOptional<z.ZodString>; message: z.ZodOptional<z.ZodString>; changedAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; }, z.core.$strip>>; crds: z.ZodArray<z.ZodString>; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"role">; namespace: z.ZodOptional<z.ZodString>; name: z.ZodString; rules: z.ZodArray<z.ZodRecord<z.ZodEnum<{ verbs: "verbs"; groups: "groups"; resources: "resources"; names: "names"; paths: "paths"; }>, z.ZodArray<z.ZodString>>>; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"binding">; namespace: z.ZodOptional<z.ZodString>; name: z.ZodString; role: z.ZodObject<{ kind: z.ZodString; name: z.ZodString; }, z.core.$strip>; subjects: z.ZodArray<z.ZodObject<{ name: z.ZodNonOptional<z.ZodOptional<z.ZodString>>; namespace: z.ZodOptional<z.ZodString>; kind: z.ZodString; }, z.core.$strip>>; }, z.core.$strip>, z.ZodObject<{ type: z.ZodLiteral<"warning">; about: z.ZodObject<{ group: z.ZodString; kind: z.ZodString; namespace: z.ZodOptional<z.ZodString>; name: z.ZodOptional<z.ZodString>; uid: z.ZodOptional<z.ZodString>; }, z.core.$strip>; reason: z.ZodString; message: z.ZodString; at: z.ZodOptional<z.ZodString>; }, z.core.$strip>], "type">;
export interface ObservedStack extends GrafanaStackOptions { estates?: string[]; namespaces?: string[]; providerConfigs?: string[]; }
export interface ParsedRecord extends Omit<PlatformRecord, 'apis' | 'relatedApis' | 'body'> { body: string; claims: ProseClaim[]; decisions: InlineDecision[]; references: string[]; }
export interface ParsedRegister { entries: RegisterEntries; lines: Record<string, number>; location: Location_2; }
export function parseRequests(text: string): { requests: { value: unknown; line: number; }[]; errors: YamlError[]; };
export function planFor(platform: Platform): ReadPlan;
export function planNotices(signals: Signal[], memory: ReadonlyMap<string, Told>, now: number, settle: number): { signal: Signal; told: Told; isDue: boolean; }[];
export interface Platform { apis: PlatformApi[]; inlineDecisions: Map<string, InlineDecision[]>; pins: Pin[]; problems: Problem[]; records: PlatformRecord[]; registerMistakes: Problem[]; repositories: Repository[]; unreadKinds: string[]; }
export interface PlatformApi extends ApiIdentity { compositions: Located<Composition>[]; definition?: ApiDefinition; doubts: Doubt[]; knowledge: ApiKnowledge; location?: Location_2; registeredDefects: RegisterDefect[]; settings: Partial<RegisterApi>; }
export function preflight(request: unknown, context: PreflightContext): PreflightResult;
export interface PreflightContext { api?: string; definitions: ApiDefinition[]; estate: EstateStatus; override?: boolean; platform: Platform; redact: Redactor; standalone?: boolean; }
export interface Proof { present: string[]; ready: string[]; skipped: string[]; vouched: string[]; }
declare const proofSchema: z.ZodObject<{ record: z.ZodString; criterion: z.ZodInt; api: z.ZodString; }, z.core.$strict>;
interface ProseClaim { passage: string; quote: string; type: 'defect' | 'narrowing'; }
export type RbacObject = ObservedOf<'role' | 'binding'>;
export function rbacObjectsIn(input: Pick<Observation, 'items' | 'kinds' | 'isComplete'>): RbacObject[] | undefined;
export function readinessOn(input: EstateStatus, apiId: string): Readiness;
export function readIssue(issue: Issue, repository: string, redact: Redactor): ParsedRecord;
export function readLiveEstate(options: Omit<LiveEstateOptions, 'onReading' | 'watch'>): Promise<EstateReading>;
export interface ReadPlan { crds: (GroupKind & { id: string; })[] | 'all'; picks?: FieldPick[]; rules: WhenRule[]; }
export function readRepository(name: string, files: SourceFile[], redact: Redactor): Promise<RepositoryContent>;
export function reassess(assessor: Assessor, circumstances: Circumstances, reviewer?: AccessReviewer): Promise<EstateAssessment>;
export type Redactor = (text: string) => string;
type RegisterApi = z.infer<typeof apiSchema>;
type RegisterDefect = z.infer<typeof defectSchema>;
interface RegisterEntries { apis: RegisterApi[]; defects: RegisterDefect[]; narrowings: RegisterNarrowing[]; proofs: RegisterProof[]; }
export function registerJsonSchema(): Record<string, unknown>;
type RegisterNarrowing = z.infer<typeof narrowingSchema>;
type RegisterProof = z.infer<typeof proofSchema>;
export function reportApi(api: PlatformApi, platform: Platform, statuses: EstateStatus[]): Api;
export function reportEstate(status: EstateStatus, platform: Platform): Estate;
export interface RepositoryContent { brokenRegisterWords: string[]; compositions: Located<Composition>[]; definitions: Located<ApiDefinition>[]; pins: Pin[]; problems: Problem[]; records: ParsedRecord[]; registerMistakes: Problem[]; registers: ParsedRegister[]; unreadKinds: string[]; }
export interface RepositoryReading { content?: RepositoryContent; error?: SourceError; lastGoodRegisters?: ParsedRegister[]; name: string; readAt?: string; type?: Repository['type']; }
type Resource = z.infer<typeof resourceSchema>;
declare const resourceSchema: z.ZodObject<{ group: z.ZodString; kind: z.ZodString; namespace: z.ZodOptional<z.ZodString>; type: z.ZodLiteral<"resource">; name: z.ZodString; uid: z.ZodOptional<z.ZodString>; createdAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; observedGeneration: z.ZodOptional<z.ZodNumber>; deleting: z.ZodOptional<z.ZodBoolean>; paused: z.ZodOptional<z.ZodBoolean>; hasStatus: z.ZodBoolean; conditions: z.ZodArray<z.ZodObject<{ type: z.ZodString; status: z.ZodString; reason: z.ZodOptional<z.ZodString>; message: z.ZodOptional<z.ZodString>; changedAt: z.ZodOptional<z.ZodString>; generation: z.ZodOptional<z.ZodNumber>; }, z.core.$strip>>; phase: z.ZodOptional<z.ZodObject<{ state: z.ZodEnum<{ ready: "ready"; pending: "pending"; failed: "failed"; }>; text: z.ZodString; }, z.core.$strip>>; children: z.ZodArray<z.ZodObject<{ group: z.ZodString; kind: z.ZodString; namespace: z.ZodOptional<z.ZodString>; name: z.ZodOptional<z.ZodString>; }, z.core.$strip>>; matched: z.ZodOptional<z.ZodArray<z.ZodString>>; unevaluated: z.ZodOptional<z.ZodArray<z.ZodString>>; picked: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>>; }, z.core.$strip>;
interface ResourceTarget { group: string; name?: string; namespace?: string; resource: string; subresource?: string; }
export interface SeenProof extends Proof { api: string; criterion: string; estate: string; packages: RunningPackage[]; seenAt: string; }
export interface Sight { changes?: Change[]; isPartial?: boolean; observation: Observation; }
interface Sighting { estate?: string; object?: string; since?: string; }
export interface Signal { key: string; news?: Notice & { kind: string; headline(count: number): string; linkToAll: string; }; state: string; }
export function signalsOf(desk: Desk, page: string): Signal[];
export function snapshotVersion(location: string): Promise<string>;
export type SourceFile = { path: string; url?: string; } & ({ bytes: Uint8Array; } | { refusal: string; });
export interface StoredReview extends Review { content: Record<string, string>; }
export interface Timing { answerTimeout: number; mostLag: number; pageTimeout: number; probeInterval: number; watchTime: number; }
export interface Told { pending?: { state: string; since: number; }; state: string; toldAt: number[]; }
export function toSnapshot(input: Observation): Record<string, unknown>;
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T>;
interface VendorReport { kind: string; message?: string; name?: string; state: 'ready' | 'not-ready' | 'error' | 'missing' | 'unknown'; summary: string; vendor: string; }
export interface VendorView { reportOn(resource: Resource): VendorReport | undefined; revision: string; }
interface WhenRule { defect: string; expression: string; key: string; kinds: GroupKind[]; }
export function withDryRun(result: PreflightResult, request: unknown, transport: KubeTransport, input: Pick<PreflightContext, 'definitions' | 'redact'>): Promise<PreflightResult>;
export function withEstateCheck(diagnosis: Diagnosis, estate: EstateToAsk): Promise<Diagnosis>;
export function withLastGoodDefinitions(content: RepositoryContent, before: RepositoryContent | undefined): RepositoryContent;
export function withStandings(api: Api, desk: Pick<Desk, 'platform' | 'reviews' | 'now'>): Api;
interface YamlError { line: number; message: string; }
export {};
