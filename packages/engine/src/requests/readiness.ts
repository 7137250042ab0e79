// What the API's verdict, defects and narrowings mean for one request.
import {
  formatPath,
  oldDataAge,
  VERDICT_REASONS,
  type PreflightReason,
  type Readiness,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { holdsOn } from '../repository/register/reach';
import type { RegisterDefect } from '../repository/register/schema';
import type { PlatformApi } from '../repository/types';
import { compileCondition } from '../util/cel/compile';
import { pathsIn } from '../util/cel/paths';
import { at, type Mapping } from '../util/json/values';
import { asSentence } from '../util/strings/phrases';
import { findPackage, runsFix } from '../verdicts/packages';
import type { EstateStatus } from '../verdicts/types';
import { tolerate } from './correlation';
import { unchecked } from './schema';

const VERDICT_INTROS: Partial<Record<Verdict, string>> = {
  unknown: 'Whether this API works on this estate is not known.',
  blocked: 'This API is blocked on this estate.',
  degraded: 'This API is degraded on this estate.',
  unproven: 'This API is unproven on this estate.',
};

export function verdictReasons(
  { verdict, reason, next }: Readiness,
  isEdit = false,
): PreflightReason[] {
  const { code, effect: onCreate } = VERDICT_REASONS[verdict] ?? {};
  // An edit may fix a failing instance, and creates no new one, so a blocked API only warns.
  const effect = isEdit && verdict === 'blocked' ? 'warns' : onCreate;
  return code && effect
    ? [
        {
          code,
          effect,
          message: `${VERDICT_INTROS[verdict] ?? ''} ${reason}`.trim(),
          next: effect === 'blocks' ? next : undefined,
        },
      ]
    : [];
}

export function oldDataReasons(
  readiness: Readiness,
  now = new Date(),
): PreflightReason[] {
  const age = oldDataAge(readiness, now.getTime());
  return age
    ? [
        {
          code: 'old-data',
          effect: 'warns',
          message: `This was checked against a snapshot taken ${age}. The estate may have changed since.`,
        },
      ]
    : [];
}

export function narrowingReasons({
  knowledge,
}: PlatformApi): PreflightReason[] {
  return knowledge.narrowings.map(({ title, summary, quote }) => ({
    code: 'narrowing',
    effect: 'warns',
    message: quote ?? [title, summary ?? []].flat().map(asSentence).join(' '),
  }));
}

export function describeDefect({ title, explanation }: RegisterDefect): string {
  return [title, explanation ?? []].flat().map(asSentence).join(' ');
}

/** The API's defects that apply to this estate, and whose fix the estate does not run. */
export function unfixedDefects(
  api: PlatformApi,
  { name, assessment }: EstateStatus,
  now = new Date(),
): RegisterDefect[] {
  return api.registeredDefects.filter(
    defect =>
      holdsOn(defect, name, now) &&
      !runsFix(defect, fix => findPackage(assessment?.packages ?? [], fix)),
  );
}

/** `object` and `old` must have their defaults applied. */
export function defectReasons(
  defects: RegisterDefect[],
  object: Mapping,
  old?: Mapping,
): PreflightReason[] {
  return defects.flatMap((defect): PreflightReason[] => {
    const message = describeDefect(defect);
    // Any other defect without `when` is in the verdict already.
    if (!defect.when)
      return defect.effect === 'notice'
        ? [{ code: 'defect', effect: 'warns', message }]
        : [];
    const matches = compileCondition(defect.when);
    const isHit = matches(object);
    if (isHit === undefined)
      return [
        unchecked(
          [],
          `Whether this defect affects the request could not be evaluated: ${asSentence(defect.title)}`,
        ),
      ];
    if (!isHit) return [];
    const path =
      pathsIn(defect.when).find(
        candidate => at(object, ...candidate) !== undefined,
      ) ?? [];
    const reason: PreflightReason = {
      code: 'defect',
      effect: defect.effect === 'blocks' ? 'blocks' : 'warns',
      path: formatPath(path) || undefined,
      message,
    };
    return [old && matches(old) ? tolerate(reason) : reason];
  });
}
