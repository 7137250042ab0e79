import { capitalise } from '../../util/strings/phrases';
import type { Cause } from './moduleCauses';
import { FAILURES } from './rules';
import { GENERAL_BY_AUTHORITY } from './rules/authorities';
import { STRUCTURAL_CAUSES } from './structuralCauses';
import { PLACEHOLDER } from './wording';

/** What a `causeId` means, without any name from an error. @public */
export function titleOfCause(
  causeId: string,
  moduleCauses: readonly Cause[],
): string {
  const known = [
    ...[...moduleCauses, ...FAILURES].map(rule => ({
      id: rule.id,
      ...(rule.general ?? rule),
    })),
    ...STRUCTURAL_CAUSES,
    ...Object.entries(GENERAL_BY_AUTHORITY).map(([id, general]) => ({
      id,
      ...general,
    })),
  ].find(({ id }) => id === causeId);
  return typeof known?.summary === 'string'
    ? capitalise(
        known.summary
          .replace(/(?:the )?\{kind\}/gi, 'a resource')
          .replace(PLACEHOLDER, '<$1>'),
      )
    : `${capitalise(causeId.replaceAll('-', ' '))}.`;
}
