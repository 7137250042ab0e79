import type {
  Diagnosis,
  EstateCheck,
} from 'backstage-plugin-api-readiness-common';
import { AccessReviewer } from '../access/AccessReviewer';
import { nearMisses } from '../access/nearMisses';
import { describeBinding, Rbac, type RbacObject } from '../access/Rbac';
import { serviceAccountOf, type AccessRequest } from '../access/request';
import { withEstateInNote } from './note';
import type { Explanation } from './types';

/** The sources for checking a denial on one estate. @public */
export interface EstateToAsk {
  name: string;
  /** The estate's roles and bindings. Absent if they could not be read. */
  objects?: RbacObject[];
  /** Absent for a snapshot. */
  reviewer?: Pick<AccessReviewer, 'allows'>;
}

function requestOf({
  identity: user,
  verb,
  apiGroup,
  resource,
  subresource,
  name,
  namespace,
  target,
  scope,
}: Explanation): AccessRequest | undefined {
  if (!user || !verb) return undefined;
  if (!resource)
    return target?.startsWith('/') ? { user, verb, path: target } : undefined;
  if (!scope && !namespace) return undefined;
  // The authorizer is not told the name of an object that is being created.
  return {
    user,
    verb,
    group: apiGroup ?? '',
    resource,
    subresource,
    namespace,
    name: verb === 'create' && !subresource ? undefined : name,
  };
}

async function check(
  diagnosis: Explanation,
  { objects, reviewer }: EstateToAsk,
): Promise<Omit<EstateCheck, 'estate'>> {
  const request = requestOf(diagnosis);
  if (!request)
    return {
      summary:
        'The message does not give the caller, verb, resource and scope, so the permission cannot be checked.',
      nearMisses: [],
    };
  const rbac = objects && new Rbac(objects);
  const reviewed = await reviewer?.allows(request).catch(() => undefined);
  const allowed = reviewed ?? rbac?.allows(request);
  if (allowed === undefined)
    return {
      summary:
        'Its roles and bindings cannot be read, and no access review could be made.',
      nearMisses: [],
    };

  const grant = rbac?.grantOf(request);
  const sentences = [
    allowed
      ? `It is allowed now${grant ? `, by ${describeBinding(grant)}` : ''}.`
      : 'It is still denied.',
    reviewed === undefined
      ? 'This is based only on its roles and bindings, as they were last read.'
      : 'The API server confirms that.',
    !allowed &&
      !serviceAccountOf(request.user) &&
      "The user's groups are not known here, and one of them may be allowed.",
  ];
  return {
    stillDenied: !allowed,
    source: reviewed === undefined ? 'rbac' : 'access-review',
    summary: sentences.filter(Boolean).join(' '),
    nearMisses: rbac && !allowed && !grant ? nearMisses(rbac, request) : [],
  };
}

async function checked(
  denial: Explanation,
  estate: EstateToAsk,
): Promise<Explanation> {
  if (denial.authority !== 'kubernetes-rbac') return denial;
  const estateCheck = { estate: estate.name, ...(await check(denial, estate)) };
  if (estateCheck.stillDenied !== false) return { ...denial, estateCheck };
  const { fixManifest, escalate, actor, ...rest } = denial;
  return {
    ...rest,
    estateCheck,
    likelyCauses: [],
    fix: `Grant nothing: ${estate.name} allows it now. If the error comes again, check that it is from this estate.`,
  };
}

/** Only a denial by Kubernetes RBAC can be checked on an estate. */
export const hasRbacDenial = (diagnosis: Diagnosis): boolean =>
  [diagnosis, ...(diagnosis.otherDenials ?? [])].some(
    ({ authority }) => authority === 'kubernetes-rbac',
  );

/** Adds, to each denial by Kubernetes RBAC, whether an estate still denies it, and what nearly allows it. @public */
export async function withEstateCheck(
  diagnosis: Diagnosis,
  estate: EstateToAsk,
): Promise<Diagnosis> {
  if (!hasRbacDenial(diagnosis)) return diagnosis;
  const { otherDenials = [], note, ...first } = diagnosis;
  const [main, ...others] = await Promise.all(
    [first, ...otherDenials].map(denial => checked(denial, estate)),
  );
  const answer = others.length > 0 ? { ...main, otherDenials: others } : main;
  return { ...answer, note: withEstateInNote(note, answer, estate.name) };
}
