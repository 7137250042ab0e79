import type { Problem } from 'backstage-plugin-api-readiness-common/internal';
import { kindKey } from '../../model/kinds';
import { didYouMean, listOf } from '../../util/strings/phrases';
import type { ApiIdentity } from '../apiIdentity';
import { lineOf, type ParsedRegister } from './parse';

type Report = (path: PropertyKey[], message: string) => void;

/** The problems that a check reports, each on its line of the register. */
export function collect(
  { location, lines }: ParsedRegister,
  check: (report: Report) => void,
): Problem[] {
  const problems: Problem[] = [];
  check((path, message) =>
    problems.push({ ...location, line: lineOf(lines, path), message }),
  );
  return problems;
}

/** Why a selector does not match exactly one API. */
export function describeMiss(
  selector: string,
  matches: ApiIdentity[],
  all: ApiIdentity[],
): string {
  if (matches.length > 1)
    return `"${selector}" could be ${listOf(matches.map(kindKey))}. Give its group.`;
  const hint = didYouMean(
    selector,
    all.map(api => (selector.includes('.') ? kindKey(api) : api.kind)),
  );
  return `No API has the kind "${selector}".${hint} If only the estates define it, list it under "apis" with its group.`;
}
