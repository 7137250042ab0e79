import {
  nextStep,
  nextStepOf,
  oldDataAge,
  type Api,
  type Estate,
  type Incident,
  type Readiness,
  type SourceError,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { projectEmbedding } from '../repository/pins/dependencies';
import { profileOf } from '../repository/profiles/profile';
import type { Platform, PlatformApi } from '../repository/types';
import { unique } from '../util/json/values';
import { capitalise, listOf } from '../util/strings/phrases';
import { unreadableFinding } from './checks/unreadable';
import { defectsWithRollout } from './fixRollout';
import { bySize } from './IncidentIndex';
import type { EstateAssessment, EstateStatus } from './types';
import { lastKnownOf } from './verdict';

const NOT_YET: SourceError = {
  message: 'It has not been read yet.',
  ...nextStep('No action', 'its first read is under way.'),
};

/** The time to record for a change that an assessment shows. */
export const seenAtOf = ({ changedAt, observedAt }: EstateAssessment): string =>
  changedAt ?? observedAt;

/** One API on one estate, as it stands now. @public */
export function readinessOn(
  { assessment, error }: EstateStatus,
  apiId: string,
): Readiness {
  const stored = assessment?.apis[apiId];
  const assessed = stored && { ...stored, observedAt: assessment.observedAt };
  if (assessed && !error) return assessed;
  const finding = unreadableFinding(
    error ?? NOT_YET,
    error ? 'This estate cannot be read. ' : '',
  );
  return {
    verdict: 'unknown',
    reason: finding.message,
    ...nextStepOf(finding),
    findings: [{ ...finding, isDeciding: true }],
    instances: {},
    observedAt: assessed?.observedAt,
    lastKnown: lastKnownOf(assessed),
  };
}

/** Estates where the API can be used come first, since that is what a reader wants to know. */
const SUMMARY_ORDER: Verdict[] = [
  'usable',
  'degraded',
  'blocked',
  'unproven',
  'unknown',
  'not-installed',
];

/** A sentence about the estates whose verdict rests on an old snapshot, or nothing. */
function oldDataNote(estates: Record<string, Readiness>, now: Date): string {
  const old = Object.entries(estates).flatMap(([name, readiness]) => {
    const age = oldDataAge(readiness, now.getTime());
    return age ? `${name} was read ${age}` : [];
  });
  return old.length > 0 ? ` Old data: ${listOf(old, 3)}.` : '';
}

function summarise(estates: Record<string, Readiness>, now: Date): string {
  const names = Object.keys(estates);
  if (names.length === 0)
    return 'No estate is configured, so it is not known where this works.';
  const clauses = SUMMARY_ORDER.flatMap(verdict => {
    const where = names.filter(name => estates[name].verdict === verdict);
    if (where.length === 0) return [];
    const everywhere =
      names.length === 2 ? 'both estates' : `all ${names.length} estates`;
    return `${verdict.replace('-', ' ')} on ${where.length === names.length && names.length > 1 ? everywhere : listOf(where, 3)}`;
  });
  return `${capitalise(clauses.join('; '))}.${oldDataNote(estates, now)}`;
}

/** One API, over all estates. @public */
export function reportApi(
  api: PlatformApi,
  platform: Platform,
  statuses: EstateStatus[],
  now = new Date(),
): Api {
  const estates = Object.fromEntries(
    statuses.map(status => [status.name, readinessOn(status, api.id)]),
  );
  const provenOn = Object.keys(estates).filter(
    name => estates[name].instances.healthy,
  );
  const vendorAgreedOn = statuses
    .filter(
      ({ name, assessment }) =>
        provenOn.includes(name) &&
        assessment?.verdictBases[api.id].proof?.vouched.length,
    )
    .map(({ name }) => name);
  const packages = unique([
    ...api.compositions.flatMap(composition => composition.functions),
    ...(api.settings.packages ?? []),
    ...api.registeredDefects.flatMap(defect => defect.fixedIn?.package ?? []),
  ]);
  return {
    id: api.id,
    kind: api.kind,
    label: api.label,
    group: api.group,
    version: api.definition?.version,
    type: api.type,
    ...profileOf(api),
    owner: api.settings.owner,
    ownerSource: api.ownerSource,
    unusable: api.settings.unusable,
    location: api.location,
    summary: summarise(estates, now),
    warnings: api.doubts.map(warning => warning.message),
    estates,
    packages: packages.map(name => ({
      name,
      embeddedIn: projectEmbedding(name, platform.configurations),
      pinned: unique(
        platform.pins.filter(pin => pin.name === name).map(pin => pin.image),
      ),
    })),
    ...api.knowledge,
    defects: defectsWithRollout(api, statuses),
    openCriteria: api.knowledge.openCriteria.map(criterion => ({
      ...criterion,
      provenOn: criterion.provable ? provenOn : [],
      vendorAgreedOn:
        criterion.provable && vendorAgreedOn.length > 0
          ? vendorAgreedOn
          : undefined,
    })),
  };
}

/** One estate, over all APIs. @public */
export function reportEstate(status: EstateStatus, platform: Platform): Estate {
  return {
    name: status.name,
    source: status.source,
    requestsGoTo: status.requestsGoTo,
    requestsRepository: status.requestsRepository,
    observedAt: status.assessment?.observedAt,
    error: status.error,
    packages: status.assessment?.packages ?? [],
    apis: platform.apis.map(({ id, kind, label }) => {
      const { verdict, reason } = readinessOn(status, id);
      return { id, kind, label, verdict, reason };
    }),
  };
}

/** The incidents of the estates that can be read now, the largest first. @public */
export function reportIncidents(statuses: EstateStatus[]): Incident[] {
  return statuses
    .flatMap(({ assessment, error }) => (!error && assessment?.incidents) || [])
    .sort(bySize);
}
