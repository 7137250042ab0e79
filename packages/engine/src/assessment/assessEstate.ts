import type { Instance } from 'backstage-plugin-api-readiness-common';
import { AccessReviewer } from '../access/AccessReviewer';
import { EstateAccess } from '../access/EstateAccess';
import { Rbac, rbacObjectsIn } from '../access/Rbac';
import type { AccessRequest } from '../access/request';
import { EstateView } from '../estates/EstateView';
import type { Observation } from '../estates/observation';
import { DEFAULT_GRACE_MINUTES } from '../estates/trees/judgeTree';
import type { VendorView } from '../estates/trees/vendor';
import type { ApiDefinition } from '../platform/definitions';
import { CRD, isSameKind, kindKey, XRD } from '../platform/kinds';
import type { Platform, PlatformApi } from '../platform/types';
import { compareNames } from '../text/phrases';
import { uniqueBy } from '../text/values';
import { footingOf } from './footing';
import { judgeInstances } from './instances';
import { PackageIndex } from './packages';
import type { EstateAssessment } from './types';
import { judgeApi } from './verdict';

/** @public */
export interface AssessedEstate {
  assessment: EstateAssessment;
  instances: Instance[];
  /** What RBAC denies, by key, for a live estate to confirm. */
  denials?: ReadonlyMap<string, AccessRequest>;
}

/** @public */
export interface AssessOptions {
  estate: string;
  platform: Platform;
  observation: Observation;
  now: Date;
  vendor?: VendorView;
  /** The result before this one. It holds when each trouble was first seen. */
  previous?: AssessedEstate;
}

/** A next step is for anyone to read, so it names a team and never a person. */
function teamOf({ settings: { owner } }: PlatformApi): string {
  if (!owner) return 'Platform team';
  return /^user:/i.test(owner)
    ? "The API's owner"
    : `Owner (${owner.replace(/^.*[:/]/, '')})`;
}

/**
 * The APIs that an estate defines, for `buildPlatform`.
 *
 * @param earlier - These are kept while the estate will not list its definitions.
 * @public
 */
export function definitionsIn(
  { items, kinds }: Observation,
  earlier: ApiDefinition[] = [],
): ApiDefinition[] {
  const isUnread = ({ type }: ApiDefinition) =>
    kinds.some(
      kind => kind.error && isSameKind(kind, type === 'xrd' ? XRD : CRD),
    );
  const seen = items.flatMap(item =>
    item.type === 'definition' ? [item.definition] : [],
  );
  return uniqueBy(
    [...seen, ...earlier.filter(isUnread)],
    ({ type, id }) => `${type} ${id}`,
  ).sort((a, b) => compareNames(a.id, b.id));
}

/** Judges every API of the platform on one estate. @public */
export function assessEstate({
  estate,
  platform,
  observation,
  now,
  vendor,
  previous,
}: AssessOptions): AssessedEstate {
  const view = new EstateView(observation);
  const packages = new PackageIndex(estate, platform.pins, view);
  const objects = rbacObjectsIn(observation);
  const access =
    objects && new EstateAccess(new Rbac(objects), observation.answers);
  const earlier = new Map(
    previous?.instances.map(instance => [instance.id, instance]),
  );
  const time = observation.asOf ? Date.parse(observation.asOf) : now.getTime();

  const judged = platform.apis.map(api => {
    const clock = {
      now: time,
      graceMinutes: api.settings.graceMinutes ?? DEFAULT_GRACE_MINUTES,
    };
    const isUnread = view.errorOf(api) !== undefined;
    const instances = isUnread
      ? []
      : judgeInstances({ estate, api, view, clock, vendor, previous: earlier });
    const children = instances
      .flatMap(({ nodes }) => nodes.slice(1))
      .filter(node => node.group !== undefined);
    const composed = uniqueBy(
      children.map(({ group = '', kind }) => ({ group, kind })),
      kindKey,
    );
    const context = {
      api,
      view,
      installed: view.definitionOf(api),
      instances,
      packages,
      composed,
      access,
      previous: previous?.assessment.apis[api.id],
      needs: packages.neededBy(api, composed),
      clock,
      team: teamOf(api),
    };
    // Instances that can no longer be listed are not gone.
    const lost = isUnread
      ? (previous?.instances ?? []).filter(instance => instance.api === api.id)
      : [];
    return {
      id: api.id,
      readiness: judgeApi(context),
      footing: footingOf(context),
      instances: [
        ...instances,
        ...lost.map(instance => ({ ...instance, state: 'unknown' as const })),
      ],
    };
  });

  return {
    assessment: {
      observedAt: observation.observedAt,
      packages: packages.list(),
      apis: Object.fromEntries(
        judged.map(({ id, readiness }) => [id, readiness]),
      ),
      footings: Object.fromEntries(
        judged.map(({ id, footing }) => [id, footing]),
      ),
    },
    instances: judged.flatMap(({ instances }) => instances),
    denials: access?.denials,
  };
}

/** The same, once the estate's API server has confirmed each denial: another authorizer may allow what RBAC does not. @public */
export async function assessConfirmed(
  options: AssessOptions,
  reviewer: AccessReviewer | undefined,
): Promise<AssessedEstate> {
  if (!reviewer) return assessEstate(options);
  const assess = () =>
    assessEstate({
      ...options,
      observation: { ...options.observation, answers: reviewer.answers },
    });
  const assessed = assess();
  return assessed.denials && (await reviewer.confirm(assessed.denials))
    ? assess()
    : assessed;
}
