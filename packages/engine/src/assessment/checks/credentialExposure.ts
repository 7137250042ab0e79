import {
  countOf,
  type FindingDetail,
} from 'backstage-plugin-api-readiness-common';
import { exposuresOf, type Exposure } from '../../access/exposure';
import { describeBinding, describeSubject } from '../../access/Rbac';
import { compareNames, listOf } from '../../text/phrases';
import { unique } from '../../text/values';
import type { Check } from '../types';

const MOST_LISTED = 200;

function describe({ subject, binding, except }: Exposure): FindingDetail {
  const everywhere = `every namespace${except.length > 0 ? ` but ${listOf(except)}` : ''}`;
  return {
    summary: `In ${binding.namespace ?? everywhere}: ${describeSubject(subject)}, through ${describeBinding(binding)}`,
    namespace: binding.namespace,
  };
}

export const credentialExposure: Check = ({ api, access, view, team }) =>
  api.knowledge.narrowings.flatMap(({ id, exposes }) => {
    if (!access || !exposes) return [];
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
      next: `${team}: take ${exposes.resource} out of their roles, or accept these readers when you review the narrowing.`,
      narrowing: id,
      details: exposures.slice(0, MOST_LISTED).map(describe),
      detailsOmitted:
        exposures.length > MOST_LISTED
          ? exposures.length - MOST_LISTED
          : undefined,
    };
  });
