// Turns a RequestChecker's outcomes into changes.
import {
  nextStep,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique, uniqueBy } from '../../util/json/values';
import { asClause, listOf } from '../../util/strings/phrases';
import { naming } from '../naming';
import { AUTHOR } from '../sides';
import type { RequestOutcome } from './judgeRequest';
import type { CheckedApi } from './RequestChecker';

export type ChangeDetails = Omit<Change, 'api' | 'kind' | 'estate'>;

const subject = (field: string) => field || 'The request';

function describeOutcome(
  { type, field, rule = '' }: RequestOutcome,
  who: string,
): ChangeDetails {
  const fault = field ? `${field}: ${asClause(rule)}` : rule;
  switch (type) {
    case 'invalid':
      return {
        code: 'request-invalid',
        effect: 'breaks',
        message: `${who} would become invalid. ${fault}`,
        ...nextStep(
          AUTHOR,
          'change those requests first, or keep the old rule in this version.',
        ),
      };
    case 'pruned':
      return {
        code: 'field-pruned',
        effect: 'notice',
        message: `${field} is no longer in the schema, and would be dropped from ${who}. A strict client, such as kubectl, is refused instead.`,
        ...nextStep(AUTHOR, 'remove the field from those requests.'),
      };
    case 'unsure':
      return {
        code: 'not-checked',
        effect: 'notice',
        message: `${who} may become invalid, depending on whether a field was set by the requester or defaulted, which the estate does not record. ${fault}`,
        ...nextStep(AUTHOR, 'check their files, with --requests.'),
      };
    default:
      return {
        code: 'not-checked',
        effect: 'notice',
        message: `${who} could not be fully checked. ${fault}`,
      };
  }
}

/** One change for each field and rule, with the affected requests. */
export function describeOutcomes({ requests }: CheckedApi): ChangeDetails[] {
  const all = [...requests.values()].flatMap(({ outcomes, ...rest }) =>
    outcomes.map(outcome => ({ outcome, ...rest })),
  );
  const groups = Map.groupBy(all, ({ outcome, version }) =>
    JSON.stringify([outcome, version]),
  );
  return [...groups.values()].map(group => {
    const [{ outcome, version }] = group;
    const { who, ...named } = naming(
      group.map(({ request }) => request),
      'request',
    );
    return {
      ...describeOutcome(outcome, who),
      version,
      field: outcome.field || undefined,
      rule: outcome.rule,
      ...named,
    };
  });
}

/**
 * The schema differences that `reported` does not already cover.
 *
 * @param isComplete - Every request was checked.
 */
export function describeDifferences(
  { kinds: [{ changes }] }: CheckedApi,
  reported: ChangeDetails[],
  isComplete: boolean,
): ChangeDetails[] {
  const differences = uniqueBy(
    changes.flatMap(change => change.differences),
    difference => JSON.stringify(difference),
  );
  const of = (type: string) => differences.filter(d => d.type === type);
  const has = (code: ChangeDetails['code'], field?: string) =>
    reported.some(one => one.code === code && (!field || one.field === field));
  const tighter = of('tighter').map(d => `${subject(d.field)} ${d.text}`);
  const removed = of('removed').filter(d => !has('field-pruned', d.field));
  const harmless = (text: string) =>
    isComplete && !has('not-checked') ? ` ${text}` : '';

  const notices = of('default').map(({ field, text }): ChangeDetails => ({
    code: 'default-changed',
    effect: 'notice',
    field,
    message: `${field} ${text}. That affects new requests that leave it out.`,
  }));
  if (removed.length > 0)
    notices.push({
      code: 'field-pruned',
      effect: 'notice',
      field: removed.length === 1 ? removed[0].field : undefined,
      message: `The schema no longer has ${listOf(unique(removed.map(d => d.field)), 8)}.${harmless('No request that was checked would lose a value.')}`,
    });
  if (tighter.length > 0 && !has('request-invalid'))
    notices.push({
      code: 'schema-tighter',
      effect: 'notice',
      message: `The schema is tighter: ${listOf(tighter, 6)}.${harmless('No request that was checked would become invalid.')}`,
    });
  return notices;
}
