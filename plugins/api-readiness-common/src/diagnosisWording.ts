import type { Actor } from './schemas/actor';
import type { Diagnosis } from './schemas/diagnosis';
import { VALUE_LABELS } from './valueLabels';

/** @public */
export const RBAC_WILL_NOT_FIX = 'Kubernetes RBAC will not fix this.';

/** Whether to say `RBAC_WILL_NOT_FIX`. Nobody would try a role for a failure that does not look like a denial. @public */
export const warnsAgainstRbac = ({
  rbacWillNotFix,
  authority,
}: Pick<Diagnosis, 'rbacWillNotFix' | 'authority'>): boolean =>
  rbacWillNotFix && authority !== 'none' && authority !== 'network';

/** @public */
export const ESCALATION_LABELS: Record<
  NonNullable<Diagnosis['escalate']>['to'],
  string
> = {
  platform: 'The platform team',
  security: 'Security',
  'dependency-owner': "The dependency's owner",
};

export const ACTOR_LABELS: Record<Actor, string> = {
  requester: 'Requester',
  platform: "The API's owner",
  vendor: 'Vendor',
};

/** The caller, action, resource, scope and authority, by label, as far as they are known. @public */
export function factsOfDiagnosis({
  authority,
  identity,
  verb,
  action,
  resource,
  subresource,
  apiGroup,
  name,
  target,
  scope,
  requestId,
  actor,
}: Omit<Diagnosis, 'note'>): Record<string, string> {
  const kubernetes =
    resource &&
    [
      [resource, subresource].filter(Boolean).join('/'),
      name && `named ${name}`,
      apiGroup && `in ${apiGroup}`,
    ]
      .filter(Boolean)
      .join(' ');
  const facts = {
    'Refused by':
      authority === 'none' || authority === 'unknown'
        ? undefined
        : VALUE_LABELS.authority[authority],
    Caller: identity,
    Action: action ?? verb,
    Resource: kubernetes ?? target,
    Scope: scope,
    'Request id': requestId,
    'Who acts': actor && ACTOR_LABELS[actor],
  };
  return Object.fromEntries(
    Object.entries(facts).flatMap(([label, value]) =>
      value ? [[label, value]] : [],
    ),
  );
}
