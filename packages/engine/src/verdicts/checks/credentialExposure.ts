import {
  countOf,
  nextStep,
  type FindingDetail,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import type { EstateView } from '../../model/EstateView';
import { groupOfCrd } from '../../model/kinds';
import { unique, uniqueBy } from '../../util/json/values';
import { compareNames, isNearMiss, listOf } from '../../util/strings/phrases';
import type { EstateAccess } from '../access/EstateAccess';
import { exposuresOf, type Exposure } from '../access/exposure';
import { describeBinding, describeSubject } from '../access/Rbac';
import { capDetails } from '../capDetails';
import type { Check, CheckContext, VerdictBasis } from '../types';
import { unreadableFinding } from './unreadable';

const MAX_LISTED = 200;

function describe({ subject, binding, except }: Exposure): FindingDetail {
  const everywhere = `every namespace${except.length > 0 ? ` but ${listOf(except)}` : ''}`;
  return {
    summary: `In ${binding.namespace ?? everywhere}: ${describeSubject(subject)}, through ${describeBinding(binding)}`,
    namespace: binding.namespace,
  };
}

/** The served resource that a mistyped name probably means. Roles for the real resource would otherwise be missed. */
function nearTwinOf(
  { group, resource }: Exposed,
  view: EstateView,
): string | undefined {
  const plurals = view
    .all('crd')
    .filter(({ name }) => groupOfCrd(name) === group)
    .map(({ name }) => name.split('.')[0]);
  return plurals.includes(resource)
    ? undefined
    : plurals.find(plural => isNearMiss(plural, resource.toLowerCase()));
}

type Exposed = { group: string; resource: string };

// Cached by `EstateAccess`, which is replaced when the estate's roles or kinds, or Git, change.
const known = new WeakMap<EstateAccess, WeakMap<Exposed, Exposure[]>>();

function exposuresOn(
  access: EstateAccess,
  view: EstateView,
  exposes: Exposed,
): Exposure[] {
  const cache = known.get(access) ?? new WeakMap<Exposed, Exposure[]>();
  const isNamespaced =
    view.observation.kinds.find(
      ({ group, plural }) =>
        group === exposes.group && plural === exposes.resource,
    )?.namespaced ?? true;
  const exposures =
    cache.get(exposes) ??
    exposuresOf(access.rbac, exposes, isNamespaced).sort((a, b) =>
      compareNames(a.binding.namespace ?? '', b.binding.namespace ?? ''),
    );
  known.set(access, cache.set(exposes, exposures));
  return exposures;
}

/** Who can read each narrowing's credential, in the form that a review stores. */
export function readersByNarrowing({
  api,
  access,
  view,
}: CheckContext): VerdictBasis['readers'] {
  const entries = api.knowledge.narrowings.flatMap(({ id, exposes }) => {
    if (!access || !exposes || nearTwinOf(exposes, view)) return [];
    const exposures = frameworkOf(api).isAbsent(api, view)
      ? []
      : exposuresOn(access, view, exposes);
    const readers = exposures.map(({ subject, binding }) => ({
      subject: describeSubject(subject),
      namespace: binding.namespace,
    }));
    return [[id, uniqueBy(readers, reader => JSON.stringify(reader))] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const credentialExposure: Check = ({ api, access, view, team }) =>
  api.knowledge.narrowings.flatMap(({ id, exposes }) => {
    if (!access || !exposes) return [];
    const twin = nearTwinOf(exposes, view);
    if (twin)
      return unreadableFinding({
        message: `Who can read the credential was not checked: this estate has no ${exposes.resource}. Did you mean "${twin}"?`,
        ...nextStep(team, `correct "exposes" of ${id} in the register.`),
      });
    const exposures = exposuresOn(access, view, exposes);
    if (exposures.length === 0) return [];
    const readers = unique(
      exposures.map(({ subject }) => describeSubject(subject)),
    ).length;
    return {
      code: 'credential-exposure',
      effect: 'notice',
      message: `${countOf(readers, 'user, group or ServiceAccount', 'users, groups or ServiceAccounts')} can read ${exposes.resource}, where a credential is kept, and cannot read Secrets there.`,
      ...nextStep(
        team,
        `take ${exposes.resource} out of their roles, or accept these readers when you review the narrowing.`,
      ),
      narrowing: id,
      ...capDetails(exposures.map(describe), MAX_LISTED),
    };
  });
