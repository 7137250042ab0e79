import type { Condition } from '../../model/observation';
import {
  asList,
  asMapping,
  asMappings,
  asNumber,
  asString,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { redactError } from '../../util/redaction/redact';
import { memoize } from '../../util/runtime/memoize';
import { shorten } from '../../util/strings/phrases';
import { NOT_CURRENT } from './fields';

const MESSAGE_LENGTH = 8000;
const MAX_CONDITIONS = 512;

/** Redacts before truncating, because a truncated secret would match no redaction pattern. */
export function projectText(value: unknown): string | undefined {
  const written = asString(value);
  if (!written) return undefined;
  const text = redactError(written);
  // A wrapped error has its cause at the end, so truncate the middle.
  return text.length <= MESSAGE_LENGTH
    ? text
    : `${text.slice(0, MESSAGE_LENGTH / 2)} […] ${text.slice(-MESSAGE_LENGTH / 2)}`;
}

/** As `projectText`, for a name or a summary. */
export const projectLine = (text: string, maxLength: number): string =>
  shorten(redactError(text), maxLength);

const readTime = memoize(text => {
  const time = Date.parse(text);
  // Gateway API's default conditions are dated 1970, which is not a real time.
  return time > 0 ? new Date(time).toISOString() : undefined;
});

export function projectTime(value: unknown): string | undefined {
  return typeof value === 'string' ? readTime(value) : undefined;
}

/** A YAML file saved by another tool may hold `True` as a boolean. */
function conditionStatus(value: unknown): string {
  if (value === 'True' || value === 'False') return value;
  const text = String(value).toLowerCase();
  if (text === 'true') return 'True';
  return text === 'false' ? 'False' : 'Unknown';
}

/** Some kinds key their conditions by name, in place of a list. */
const conditionsIn = ({ conditions }: Mapping) =>
  asMappings(isMapping(conditions) ? Object.values(conditions) : conditions);

/** Includes nested conditions, such as those that Gateway API reports for each listener and gateway. */
function withNestedConditions(status: Mapping): Mapping[] {
  const own = conditionsIn(status);
  if (
    own.some(({ type }) => type === 'Ready') &&
    !status.listeners &&
    !status.parents &&
    !status.ancestors
  )
    return own;
  return own.concat(
    Object.entries(status)
      .filter(([key]) => key !== 'conditions' && !NOT_CURRENT.test(key))
      .flatMap(([, value]) =>
        asMappings(own.length > 0 ? value : [value].flat()),
      )
      .flatMap(conditionsIn),
  );
}

export function projectConditions(status: unknown): Condition[] {
  return withNestedConditions(asMapping(status))
    .slice(0, MAX_CONDITIONS)
    .map(condition => ({
      type: projectText(condition.type) ?? '',
      status: conditionStatus(condition.status),
      reason: projectText(condition.reason),
      message: projectText(condition.message),
      changedAt: projectTime(condition.lastTransitionTime),
      generation: asNumber(condition.observedGeneration),
    }));
}

/** Whether a controller has written anything. Schema defaults and empty lists do not count. */
export function hasStatus(status: unknown): boolean {
  if (!isMapping(status)) return false;
  if (asList(status.conditions).length > 0) return true;
  const isEmpty = (value: unknown) =>
    value === null ||
    ((isMapping(value) || Array.isArray(value)) &&
      Object.keys(value).length === 0);
  return Object.entries(status).some(
    ([key, value]) => key !== 'atProvider' && !isEmpty(value),
  );
}
