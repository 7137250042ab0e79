import {
  countOf,
  nextStep,
  type FindingDetail,
} from 'backstage-plugin-api-readiness-common/internal';
import { exposuresOf, type Exposure } from '../../access/exposure';
import { describeBinding, describeSubject } from '../../access/Rbac';
import { unique } from '../../json/values';
import type { EstateView } from '../../model/EstateView';
import { groupOfCrd } from '../../model/kinds';
import { compareNames, isNearMiss, listOf } from '../../strings/phrases';
import type { Check } from '../types';
import { unreadableFinding } from './unreadable';

const MAX_LISTED = 200;

function describe({ subject, binding, except }: Exposure): FindingDetail {
  const everywhere = `every namespace${except.length > 0 ? ` but ${listOf(except)}` : ''}`;
  return {
    summary: `In ${binding.namespace ?? everywhere}: ${describeSubject(subject)}, through ${describeBinding(binding)}`,
    namespace: binding.namespace,
  };
}

/** The estate's resource that a mistyped one stands for. Roles that name it would be missed. */
function nearTwinOf(
  { group, resource }: { group: string; resource: string },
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

export const credentialExposure: Check = ({ api, access, view, team }) =>
  api.knowledge.narrowings.flatMap(({ id, exposes }) => {
    if (!access || !exposes) return [];
    const twin = nearTwinOf(exposes, view);
    if (twin)
      return unreadableFinding({
        message: `Who can read the credential was not checked: this estate has no ${exposes.resource}. Did you mean "${twin}"?`,
        ...nextStep(team, `correct "exposes" of ${id} in the register.`),
      });
    const isNamespaced =
      view.observation.kinds.find(
        ({ group, plural }) =>
          group === exposes.group && plural === exposes.resource,
      )?.namespaced ?? true;
    const exposures = exposuresOf(access.rbac, exposes, isNamespaced).sort(
      (a, b) =>
        compareNames(a.binding.namespace ?? '', b.binding.namespace ?? ''),
    );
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
      details: exposures.slice(0, MAX_LISTED).map(describe),
      detailsOmitted:
        exposures.length > MAX_LISTED
          ? exposures.length - MAX_LISTED
          : undefined,
    };
  });
