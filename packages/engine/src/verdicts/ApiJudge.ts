import {
  ownerParty,
  type EstatePackage,
  type Finding,
  type Incident,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { EstateView } from '../model/EstateView';
import type { Observation } from '../model/observation';
import type { Platform } from '../repository/types';
import { EstateAccess } from './access/EstateAccess';
import { Rbac, rbacObjectsIn } from './access/Rbac';
import type { AccessRequest } from './access/request';
import { isAlwaysComposed } from './checks/composedKinds';
import { readersByNarrowing } from './checks/credentialExposure';
import { ControllerIncidents } from './ControllerIncidents';
import type { Deliveries } from './Deliveries';
import { failuresByCause } from './failuresByCause';
import { IncidentIndex } from './IncidentIndex';
import type { ApiTrees } from './InstanceIndex';
import { clockOf } from './instances';
import { runCheck } from './moduleChecks/runCheck';
import { createCheckView } from './moduleChecks/view';
import { PackageIndex } from './packages';
import { Revisions } from './Revisions';
import type {
  AssessmentExtensions,
  CheckContext,
  Dependency,
  VerdictBasis,
} from './types';
import { judgeApi } from './verdict';
import { verdictBasisOf } from './verdictBasis';

/** Judges an estate's APIs. It is replaced when the estate's packages, roles or definitions change. */
export class ApiJudge {
  readonly packages: EstatePackage[];
  readonly #index: PackageIndex;
  readonly #incidents = new IncidentIndex();
  readonly #controllerIncidents = new ControllerIncidents();
  readonly #access?: EstateAccess;

  constructor(
    private readonly estate: string,
    private readonly estateId: string,
    platform: Platform,
    private readonly view: EstateView,
    private readonly deliveries: Deliveries,
    readonly answers: Observation['answers'],
    private readonly extensions?: AssessmentExtensions,
  ) {
    const { kinds, isComplete } = view.observation;
    const objects = rbacObjectsIn({
      kinds,
      isComplete,
      items: [...view.all('role'), ...view.all('binding')],
    });
    this.#access = objects && new EstateAccess(new Rbac(objects), answers);
    this.#index = new PackageIndex(
      estate,
      platform.pins,
      view,
      platform,
      this.deliveries,
    );
    this.packages = this.#index.list();
  }

  get denials(): ReadonlyMap<string, AccessRequest> | undefined {
    return this.#access?.denials;
  }

  /** The incidents of the APIs that have been judged. */
  incidents(previous: Incident[] = []): Incident[] {
    return [
      ...this.#controllerIncidents.list(this.estate, previous),
      ...this.#incidents.list(this.estate, this.estateId, previous),
    ];
  }

  judge(
    apiTrees: ApiTrees,
    now: number,
    previous: Readiness | undefined,
    dependencies: Dependency[],
  ): [Readiness, VerdictBasis] {
    const { api, instances } = apiTrees;
    const { view } = this;
    const installed = view.definitionOf(api);
    const causes = this.extensions?.causes ?? [];
    const failures = failuresByCause(instances, causes);
    const revisions = new Revisions(installed?.definition, instances, view);
    const context: CheckContext = {
      api,
      estate: this.estate,
      estateId: this.estateId,
      view,
      installed,
      instances,
      access: this.#access,
      previous,
      packages: this.#index,
      deliveries: this.deliveries,
      needs: this.#index.neededBy(api, instances.composed),
      clock: clockOf(api, now),
      team: ownerParty(api.settings.owner),
      causes,
      failures,
      revisions,
      dependencies: dependencies.map(({ kind, ...dependency }) => ({
        ...dependency,
        isAlways: isAlwaysComposed(kind, {
          api,
          view,
          installed,
          instances,
          revisions,
        }),
      })),
    };
    this.#incidents.update(context);
    const [readiness, grounds] = judgeApi(context, this.#runModuleChecks);
    this.#controllerIncidents.update(context, readiness);
    const readers = readersByNarrowing(context);
    apiTrees.dueAt = Math.min(apiTrees.dueAt, context.clock.dueAt);
    return [readiness, { ...verdictBasisOf(context), readers, grounds }];
  }

  readonly #runModuleChecks = (context: CheckContext): Finding[] => {
    const { extensions } = this;
    if (!extensions?.checks.length) return [];
    const view = createCheckView(context, this.estate, this.packages);
    return extensions.checks.flatMap(check =>
      runCheck(check, view, extensions),
    );
  };
}
