// What an edit of one file does to the register and to the verdicts.
import {
  labelOfApi,
  type Location,
  type OwnerActionPreview,
  type Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Observation } from '../../model/observation';
import { readRepository } from '../../repository/readRepository';
import type {
  Platform,
  PlatformApi,
  RepositoryReading,
} from '../../repository/types';
import { isSameValue } from '../../util/json/fingerprint';
import { uniqueBy } from '../../util/json/values';
import type { Redactor } from '../../util/redaction/redact';
import { readinessOn } from '../../verdicts/report';
import type { EstateStatus } from '../../verdicts/types';
import { assessSides, type CompareOptions } from '../compareOnEstate';
import type { Sides } from '../sides';

export type VerdictEffects = Pick<
  OwnerActionPreview,
  'verdicts' | 'notChecked'
>;

/** The readings with one register or record file replaced by `text`, or removed if `text` is undefined. */
export async function withFile(
  readings: RepositoryReading[],
  { repository, path }: Location,
  text: string | undefined,
  redact: Redactor,
): Promise<RepositoryReading[]> {
  const files = text === undefined ? [] : [{ path, bytes: Buffer.from(text) }];
  const read = await readRepository(repository, files, redact);
  // Keep the order of files, because the last register takes precedence.
  function swap<T>(old: T[], next: T[], pathOf: (item: T) => string): T[] {
    const place = old.findIndex(item => pathOf(item) === path);
    return old
      .filter(item => pathOf(item) !== path)
      .toSpliced(place < 0 ? old.length : place, 0, ...next);
  }
  return readings.map(reading => {
    const { name, content } = reading;
    if (name !== repository || !content) return reading;
    const { registers, records, registerMistakes } = content;
    return {
      ...reading,
      content: {
        ...content,
        registers: swap(registers, read.registers, one => one.location.path),
        records: swap(records, read.records, one => one.path),
        registerMistakes: swap(
          registerMistakes,
          read.registerMistakes,
          one => one.path,
        ),
      },
    };
  });
}

const isNewTo = (old: Problem[]) => (problem: Problem) =>
  !old.some(
    ({ repository, message }) =>
      repository === problem.repository && message === problem.message,
  );

/**
 * @param register - The repository whose register is edited. All its mistakes are reported, because any one would
 * void the edit.
 */
export function problemsAfter(
  { before, after }: Sides,
  register: string | undefined,
): Pick<OwnerActionPreview, 'problems' | 'warnings'> {
  const problems = after.registerMistakes.filter(
    mistake =>
      mistake.repository === register ||
      isNewTo(before.registerMistakes)(mistake),
  );
  const warnings = after.problems.filter(
    isNewTo([...before.problems, ...problems]),
  );
  return { problems, warnings: warnings.map(({ message }) => message) };
}

/** The register's settings for an API that can affect its verdict. */
const verdictInputs = (api?: PlatformApi) =>
  api && [
    api.settings.unusable ?? null,
    api.registeredDefects
      .filter(({ effect }) => effect !== 'notice')
      .map(({ id, effect, signature, when, fixedIn, estates, until }) =>
        JSON.stringify([id, effect, signature, when, fixedIn, estates, until]),
      ),
  ];

/** The APIs whose verdicts an action may change. If there are none, no estate has to be read. */
export function affectedApis({ before, after }: Sides): PlatformApi[] {
  const on = ({ apis }: Platform, id: string) =>
    verdictInputs(apis.find(api => api.id === id));
  return uniqueBy([...after.apis, ...before.apis], ({ id }) => id).filter(
    ({ id }) => !isSameValue(on(before, id), on(after, id)),
  );
}

/**
 * Compares verdicts before and after, as `diff` does. If the stored verdict differs from this single reading's,
 * the estate is reported as not checked.
 */
export function verdictEffects(
  options: Omit<CompareOptions, 'estate'>,
  status: EstateStatus,
  observation: Observation,
): VerdictEffects {
  const estate = status.name;
  const { was, is } = assessSides(
    { ...options, estate: { name: estate, observation } },
    // An action changes no manifest, so the estate stays as it is.
    { before: observation, after: observation },
  );
  const effects: VerdictEffects = { verdicts: [], notChecked: [] };
  for (const api of affectedApis(options)) {
    const { id, kind, label } = api;
    const [before, after] = [was[id], is[id]];
    const from = before && readinessOn(status, id).verdict;
    const to = after?.verdict;
    if (before && before.verdict !== from && to !== 'blocked')
      effects.notChecked.push({
        estate,
        reason: `${labelOfApi(api)} is ${from} in the portal, but ${before.verdict} by this one reading of the estate. The portal also uses vendors and earlier readings, and may not have read the latest commit.`,
      });
    else if (to === 'unknown' && from === 'unknown')
      effects.notChecked.push({
        estate,
        reason: `${labelOfApi(api)}: ${after.reason}`,
      });
    else if (from !== to)
      effects.verdicts.push({
        api: id,
        kind,
        label,
        estate,
        from,
        to,
        reason: after?.reason ?? 'It would be set aside.',
      });
  }
  return effects;
}
