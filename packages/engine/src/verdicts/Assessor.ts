import { isDeepStrictEqual } from 'node:util';
import type { Instance } from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../ecosystems';
import type { HubContext } from '../ecosystems/delivery/hubs';
import { readNodeStatus } from '../ecosystems/health/nodeStatus';
import { EstateView } from '../model/EstateView';
import type {
  Change,
  Observation,
  ObservationUpdate,
  Observed,
} from '../model/observation';
import { platformOn } from '../repository/limitedDefects';
import type { Platform, PlatformApi } from '../repository/types';
import type { AccessRequest } from './access/request';
import { ApiJudge } from './ApiJudge';
import { DeliveryTracker } from './DeliveryTracker';
import {
  InstanceChangeTracker,
  type InstanceChanges,
} from './InstanceChangeTracker';
import { InstanceIndex, type ApiTrees } from './InstanceIndex';
import { judgeApis } from './judgeApis';
import { seenAtOf } from './report';
import { nextKnownParts } from './setupChanges/knownParts';
import { partsOn } from './setupChanges/parts';
import { withSuspects } from './setupChanges/suspects';
import type { VendorView } from './trees/vendor';
import type { AssessmentExtensions, EstateAssessment } from './types';

/** The least time between two rounds of judging what no change has touched. */
const CLOCK_INTERVAL = 10_000;
/** With more pending changes than this, judging the whole estate is as quick, and needs no queue. */
const MAX_CHANGES = 50_000;

/** @public */
export interface AssessmentInput extends HubContext {
  platform: Platform;
  now: Date;
  vendor?: VendorView;
  /** The same for every run of one assessor. */
  extensions?: AssessmentExtensions;
  /** Results of access reviews, in place of those in the observation. */
  answers?: Observation['answers'];
  /** The URL of the repository that the estate's requests go to. */
  requestsUrl?: string;
}

/** The inputs of the last run. If any of them changes, every tree is judged again. */
interface LastRun {
  platform: Platform;
  kinds: Observation['kinds'];
  vendorRevision?: string;
  view: EstateView;
  index: InstanceIndex;
}

const hasError = (item: Observed) =>
  item.type === 'resource' &&
  (item.ruled?.result === 'failed' ||
    readNodeStatus(item, undefined).state === 'error');

/**
 * Keeps one estate's assessment current. When an object changes, only the trees that contain it are judged again.
 * @public
 */
export class Assessor {
  readonly #instances: InstanceChangeTracker;
  readonly #deliveries: DeliveryTracker;
  #observation?: Observation;
  #changes: Change[] = [];
  #isWhole = true;
  #lastRun?: LastRun;
  #judge?: ApiJudge;
  #clockAt = 0;
  /** A check may rest on an object that is in no tree, so the round after such a change takes in every API. */
  #hasChanged = false;

  /** @param estateId - What the ids of instances and incidents are made from. It stays when the estate is renamed. */
  constructor(
    private readonly estate: string,
    public assessment?: EstateAssessment,
    instances: Instance[] = [],
    private readonly estateId = estate,
  ) {
    this.#instances = new InstanceChangeTracker(instances);
    this.#deliveries = new DeliveryTracker(estate);
  }

  get instances(): Instance[] {
    return [...this.#instances.current.values()];
  }

  /** The requests that RBAC denies, by key. A live estate confirms each with an access review. */
  get denials(): ReadonlyMap<string, AccessRequest> {
    return this.#judge?.denials ?? new Map();
  }

  receive({ observation, changes = [], isPartial }: ObservationUpdate): void {
    this.#observation = observation;
    this.#changes = this.#changes.concat(changes);
    this.#isWhole ||= !isPartial || this.#changes.length > MAX_CHANGES;
    if (this.#changes.length > MAX_CHANGES) this.#changes = [];
  }

  takeChanges(): InstanceChanges {
    return this.#instances.takeChanges();
  }

  /** Judges what has been received. It yields often, so that a caller can let other work run. */
  *assess(input: AssessmentInput): Generator<unknown, EstateAssessment> {
    const { vendor, now } = input;
    const platform = platformOn(input.platform, this.estate, now);
    const observation = this.#observation;
    if (!observation) throw new Error('Nothing has been received to assess.');
    const time = observation.asOf
      ? Date.parse(observation.asOf)
      : now.getTime();
    const answers = input.answers ?? observation.answers;

    let lastRun = this.#lastRun;
    // If this run throws, the next one must start from scratch.
    this.#lastRun = undefined;
    const touched = new Set<ApiTrees>();
    const setupTypes = lastRun
      ? yield* this.#applyChanges(lastRun, time, touched)
      : new Set<string>();
    const isWhole =
      this.#isWhole ||
      setupTypes.has('definition') ||
      lastRun?.platform !== platform ||
      lastRun.kinds !== observation.kinds ||
      lastRun.vendorRevision !== vendor?.revision;
    if (!lastRun || isWhole)
      lastRun = yield* this.#readWhole(
        observation,
        { ...input, platform },
        time,
      );

    const { view, index } = lastRun;
    if (isWhole) this.#clockAt = time;
    else this.#touchDue(index, time, touched);
    for (const apiTrees of index.judge(time)) yield touched.add(apiTrees);

    view.observation = observation;
    this.#deliveries.advance(view, input, time);
    const isJudgeOld =
      this.#deliveries.isOutdated ||
      isWhole ||
      setupTypes.size > 0 ||
      !isDeepStrictEqual(answers, this.#judge?.answers);
    const judge = (this.#judge =
      this.#judge && !isJudgeOld
        ? this.#judge
        : new ApiJudge(
            this.estate,
            this.estateId,
            platform,
            view,
            this.#deliveries.renew(platform, view),
            answers,
            input.extensions,
          ));
    const previous = this.assessment;
    const { observedAt, changedAt } = observation;
    const isSame = previous && !isJudgeOld && touched.size === 0;
    const { apis, verdictBases } = isSame
      ? previous
      : yield* judgeApis(index.treesByApi, {
          judge,
          view,
          time,
          previous,
          isOutdated: apiTrees => isJudgeOld || touched.has(apiTrees),
        });
    const next: EstateAssessment = {
      observedAt,
      ...(changedAt && { changedAt }),
      packages: judge.packages,
      apis,
      verdictBases,
      incidents: previous?.incidents ?? [],
      parts: previous?.parts,
    };
    if (isJudgeOld)
      next.parts = nextKnownParts(
        partsOn(this.estate, view, platform, judge.packages),
        previous?.parts,
        { before: seenAtOf(previous ?? next), seenAt: seenAtOf(next), now },
      );
    if (!isSame) {
      next.incidents = judge.incidents(previous?.incidents);
      next.incidents = withSuspects(next, previous?.incidents);
    }
    Object.assign(next, this.#deliveries.report(view, input.requestsUrl));
    this.#lastRun = lastRun;
    return (this.assessment = next);
  }

  #touchDue(index: InstanceIndex, time: number, touched: Set<ApiTrees>): void {
    if (Math.abs(time - this.#clockAt) < CLOCK_INTERVAL) return;
    const isAll = this.#hasChanged || time < this.#clockAt;
    for (const apiTrees of index.treesByApi) {
      if (!isAll && apiTrees.dueAt > time) continue;
      index.touchUnhealthy(apiTrees);
      touched.add(apiTrees);
    }
    this.#clockAt = time;
    this.#hasChanged = false;
  }

  /** Returns the types of the setup objects that changed. */
  *#applyChanges(
    { view, index }: LastRun,
    time: number,
    touched: Set<ApiTrees>,
  ): Generator<unknown, Set<string>> {
    const setupTypes = new Set<string>();
    const unjudgedErrors = new Set<Observed>();
    for (const { before, after } of this.#changes.splice(0)) {
      // Judge an error before the change that ends it, so that it is kept as evidence.
      if (before.some(item => unjudgedErrors.has(item))) {
        for (const apiTrees of index.judge(time)) yield touched.add(apiTrees);
        this.#instances.keepTransientFailures();
        unjudgedErrors.clear();
      }
      this.#hasChanged ||= !index.confines({ before, after });
      before.forEach(item => view.remove(item));
      after.forEach(item => view.add(item));
      after.filter(hasError).forEach(item => unjudgedErrors.add(item));
      this.#deliveries.noteChange({ before, after });
      for (const item of [...before, ...after]) {
        if (item.type === 'resource') index.touchResource(item);
        else if (item.type === 'warning' || item.type === 'pod-fault')
          index.touch(item.about);
        else setupTypes.add(item.type);
      }
      yield;
    }
    return setupTypes;
  }

  *#readWhole(
    observation: Observation,
    { platform, vendor, extensions }: AssessmentInput,
    time: number,
  ): Generator<unknown, LastRun> {
    this.#isWhole = this.#hasChanged = false;
    this.#changes = [];
    const { items, kinds } = observation;
    const view = new EstateView(observation);
    for (const item of items) yield view.add(item);
    const unseen = new Set(this.#instances.current.keys());
    const index = new InstanceIndex({
      estate: this.estate,
      estateId: this.estateId,
      view,
      vendor,
      apis: platform.apis,
      causes: extensions?.causes ?? [],
      previous: id => this.#instances.current.get(id),
      onJudged: instance => {
        unseen.delete(instance.id);
        this.#instances.set(instance.id, instance);
      },
      onGone: id => this.#instances.set(id, undefined),
    });
    for (const item of items)
      if (item.type === 'resource') yield index.touchResource(item);
    yield* index.judge(time);

    // Instances that can no longer be listed are not gone, unless their definition is.
    const isRemoved = (api: PlatformApi) =>
      frameworkOf(api).composes && frameworkOf(api).isAbsent(api, view);
    const unlisted = new Set(
      platform.apis
        .filter(api => view.errorOf(api) && !isRemoved(api))
        .map(api => api.id),
    );
    for (const id of unseen) {
      const lost = this.#instances.current.get(id);
      yield this.#instances.set(
        id,
        lost && unlisted.has(lost.api)
          ? { ...lost, state: 'unknown' }
          : undefined,
      );
    }
    return { platform, kinds, vendorRevision: vendor?.revision, view, index };
  }
}
