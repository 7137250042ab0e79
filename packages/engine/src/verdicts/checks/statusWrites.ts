import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { EstateAccess } from '../access/EstateAccess';
import { resourcePath, type ResourceTarget } from '../access/request';
import type { Check } from '../types';
import {
  denialDetail,
  reconciledKindsOf,
  type ReconciledKind,
} from './controllers';
import { unreadRbac } from './unreadable';

const WRITE_VERBS = ['update', 'patch'];

/** The verbs that the user lacks cluster-wide, since a tenant can create an instance in any namespace. */
function verbsLacking(
  access: EstateAccess,
  user: string,
  target: ResourceTarget,
  needed: string[] | undefined,
): string[] {
  const lacks = (verb: string) => !access.allows({ user, verb, ...target });
  if (needed?.length) return needed.filter(lacks);
  const isAllowedByRbac = WRITE_VERBS.some(verb =>
    access.rbac.allows({ user, verb, ...target }),
  );
  return !isAllowedByRbac && WRITE_VERBS.every(lacks) ? WRITE_VERBS : [];
}

function describeKinds(
  reconciledKinds: ReconciledKind[],
  what: string,
): string {
  return [...Map.groupBy(reconciledKinds, reconciled => reconciled.controller)]
    .map(
      ([controller, own]) =>
        `${controller} may not ${what} ${listOf(unique(own.map(reconciled => reconciled.kind)))}`,
    )
    .join('. ');
}

export const statusWriteDenied: Check = context => {
  const { access, previous, team } = context;
  // Being unable to read the roles is no evidence that they were corrected.
  if (!access)
    return unreadRbac(context).length > 0
      ? (previous?.findings.filter(
          ({ code }) => code === 'status-write-denied',
        ) ?? [])
      : [];
  const denied = reconciledKindsOf(context, access)
    .filter(reconciled => reconciled.hasStatus)
    .flatMap(reconciled => {
      const target = { ...reconciled.target, subresource: 'status' };
      const verbs = verbsLacking(
        access,
        reconciled.user,
        target,
        reconciled.verbs,
      );
      return verbs.length > 0
        ? [
            {
              reconciled,
              target,
              detail: denialDetail(access, reconciled.user, target, verbs),
            },
          ]
        : [];
    });
  if (denied.length === 0) return [];
  return [
    {
      code: 'status-write-denied',
      effect: 'degrades',
      message: `${describeKinds(
        denied.map(({ reconciled }) => reconciled),
        'write the status of',
      )}, so nobody is told whether a request worked.`,
      ...nextStep(
        team,
        `add ${listOf(denied.map(({ target }) => resourcePath(target)))} to the controller's role. The minimal rule is in the details.`,
      ),
      details: denied.map(({ detail }) => detail),
    },
  ];
};

/** Adding a finalizer writes the object itself. Owning a child takes `/finalizers`, where the cluster enforces that. */
export const finalizersDenied: Check = context => {
  const { access, team } = context;
  if (!access) return [];
  const denied = reconciledKindsOf(context, access).flatMap(reconciled =>
    [
      { target: reconciled.target },
      {
        target: { ...reconciled.target, subresource: 'finalizers' },
        needed: ['update'],
      },
    ].flatMap(({ target, needed }) => {
      const verbs = verbsLacking(access, reconciled.user, target, needed);
      return verbs.length > 0
        ? [
            {
              reconciled,
              detail: denialDetail(access, reconciled.user, target, verbs),
            },
          ]
        : [];
    }),
  );
  if (denied.length === 0) return [];
  return [
    {
      code: 'finalizers-denied',
      effect: 'notice',
      message: `${describeKinds(
        denied.map(({ reconciled }) => reconciled),
        'set finalizers on',
      )}. If it uses them, or owns other objects, its writes can be refused.`,
      ...nextStep(team, 'if it does, add the rule that is in the details.'),
      details: denied.map(({ detail }) => detail),
    },
  ];
};

export const statusNotOffered: Check = ({ installed, team }) =>
  installed && !installed.definition.offersStatus
    ? [
        {
          code: 'status-not-offered',
          effect: 'notice',
          message:
            'This kind has no status, so nothing can prove that it works.',
          ...nextStep(
            team,
            'tell requesters which other object shows whether it took effect.',
          ),
        },
      ]
    : [];
