import type { Redactor } from '../redaction/redact';
import { memoize } from '../runtime/memoize';
import {
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../json/values';
import type { Condition, Phase } from '../model/observation';

const MESSAGE_LENGTH = 8000;
const MAX_CONDITIONS = 128;

/** Redacts first: a cut through a key would leave a piece that no pattern knows. */
export function projectText(
  value: unknown,
  redact: Redactor,
): string | undefined {
  const written = asString(value);
  if (!written) return undefined;
  const text = redact(written);
  // A wrapped error has its cause at the end, so the middle is what goes.
  return text.length <= MESSAGE_LENGTH
    ? text
    : `${text.slice(0, MESSAGE_LENGTH / 2)} […] ${text.slice(-MESSAGE_LENGTH / 2)}`;
}

const readTime = memoize(text => {
  const time = Date.parse(text);
  // Gateway API's defaults are dated 1970, which says nothing of when anything happened.
  return time > 0 ? new Date(time).toISOString() : undefined;
});

export function projectTime(value: unknown): string | undefined {
  return readTime(asString(value) ?? '');
}

/** A YAML file saved by another tool may hold `True` as a boolean. */
function conditionStatus(value: unknown): string {
  const text = String(value).toLowerCase();
  if (text === 'true') return 'True';
  return text === 'false' ? 'False' : 'Unknown';
}

export function projectConditions(
  status: unknown,
  redact: Redactor,
): Condition[] {
  // Gateway API reports once for each gateway that a route or policy is attached to.
  const holders = [
    asMapping(status),
    ...asMappings(at(status, 'ancestors')),
    ...asMappings(at(status, 'parents')),
  ];
  return holders
    .flatMap(holder => asMappings(holder.conditions))
    .slice(0, MAX_CONDITIONS)
    .map(condition => ({
      type: projectText(condition.type, redact) ?? '',
      status: conditionStatus(condition.status),
      reason: projectText(condition.reason, redact),
      message: projectText(condition.message, redact),
      changedAt: projectTime(condition.lastTransitionTime),
      generation: asNumber(condition.observedGeneration),
    }));
}

/** Whether a controller has written anything. Schema defaults and empty lists do not count. */
export function hasStatus(status: unknown): boolean {
  const isEmpty = (value: unknown) =>
    value === null ||
    ((isMapping(value) || Array.isArray(value)) &&
      Object.keys(value).length === 0);
  return Object.entries(asMapping(status)).some(
    ([key, value]) => key !== 'atProvider' && !isEmpty(value),
  );
}

const PHASES: [Phase['state'], RegExp][] = [
  [
    'ready',
    /^(?:ready|running|active|available|bound|healthy|succeeded|completed?|provisioned|deployed|valid)$/i,
  ],
  ['failed', /^(?:failed|error|errored|degraded|lost|invalid)$/i],
  [
    'pending',
    /^(?:pending|creating|provisioning|progressing|initiali[sz]ing|updating|waiting|notready)$/i,
  ],
];

function replicasOf(object: Mapping): Phase | undefined {
  const status = asMapping(object.status);
  if (
    object.apiVersion !== 'apps/v1' ||
    !hasStatus(status) ||
    asMappings(status.conditions).some(({ type }) => type === 'Available')
  )
    return undefined;
  const ready = asNumber(status.numberReady ?? status.readyReplicas) ?? 0;
  const wanted =
    asNumber(status.desiredNumberScheduled ?? at(object, 'spec', 'replicas')) ??
    1;
  return {
    state: ready >= wanted ? 'ready' : 'pending',
    text: `${ready} of ${wanted} replicas ready`,
  };
}

/** Only words that are known are kept, so that no free text gets in this way. */
export function projectPhase(object: Mapping): Phase | undefined {
  const status = asMapping(object.status);
  if (typeof status.ready === 'boolean')
    return {
      state: status.ready ? 'ready' : 'pending',
      text: `ready: ${status.ready}`,
    };
  const word = asString(status.phase) ?? asString(status.state) ?? '';
  const [state] = PHASES.find(([, words]) => words.test(word)) ?? [];
  return state ? { state, text: word } : replicasOf(object);
}
