// General rules for the fields of a status, other than its conditions.
import type { Phase, Reading } from '../../model/observation';
import {
  asList,
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { stateOfWord } from './words';

const STATE_FIELD = /^(?:phase|state|status|health)$/i;
const COMPONENT_STATE_FIELD = /(?:Phase|State|Status|Health)$/;
const GOOD_FLAG =
  /^(?:is)?(?:ready|readyToUse|healthy|applied|available|synced|reconciled|succeeded|success|pass(?:ed)?|provisioned|deployed|installed|valid|compliant)$/i;
const BAD_FLAG = /^(?:is|has)?(?:failed|error|errored)$/i;
const ERROR_FIELD =
  /^(?:(?:sync|reconcile|reconciliation|validation)?errors?|(?:err|error|failure)(?:Message|Msg|Reason|Description))$/i;
const RATIO_FIELD = /ready|replicas/i;
const MESSAGE_FIELDS = ['message', 'statusMessage', 'reason', 'description'];
/** Status fields that describe a past or desired state, or that copy the vendor's object. */
export const NOT_CURRENT =
  /^atProvider$|^(?:last|previous|desired|target)|history/i;
/** A word or a short phrase, alone or before a colon or comma. Anything else is free text. */
const WORD = /^[A-Za-z][A-Za-z _-]{0,47}$|^[A-Za-z]{1,24}(?=[,:] )/;
const MAX_ERRORS = 5;
const MAX_DEPTH = 3;

const WORST_FIRST: Reading['state'][] = [
  'failed',
  'paused',
  'pending',
  'ready',
];

function worstOf(readings: Reading[]): Reading | undefined {
  const worst = WORST_FIRST.find(state =>
    readings.some(reading => reading.state === state),
  );
  return readings.find(({ state }) => state === worst);
}

function messageIn(holder: Mapping): string | undefined {
  return MESSAGE_FIELDS.map(field => asString(holder[field])).find(Boolean);
}

function wordIn(value: unknown, holder: Mapping): Reading[] {
  const [text] = WORD.exec(asString(value) ?? '') ?? [];
  const state = text && stateOfWord(text);
  return state
    ? [
        {
          state,
          text,
          message: text === value ? messageIn(holder) : asString(value),
        },
      ]
    : [];
}

function flagIn(key: string, value: unknown, holder: Mapping): Reading[] {
  const isGood = GOOD_FLAG.test(key);
  if (!isGood && !BAD_FLAG.test(key)) return [];
  const flag = typeof value === 'object' ? '' : String(value).toLowerCase();
  const text = `${key}: ${flag}`;
  if (flag === 'true') return [{ state: isGood ? 'ready' : 'failed', text }];
  if (!isGood) return [];
  return flag === 'false'
    ? [{ state: 'pending', text }]
    : wordIn(value, holder);
}

export function replicaPhase(ready: number, wanted: number): Phase {
  return {
    state: ready >= wanted ? 'ready' : 'pending',
    text: `${ready} of ${wanted} replicas ready`,
  };
}

/** Such as `2/3`, which is written for a column of `kubectl get`. */
function ratioIn(key: string, value: unknown): Reading[] {
  const match =
    RATIO_FIELD.test(key) &&
    /^(\d{1,9})\/(\d{1,9})$/.exec(asString(value) ?? '');
  return match ? [replicaPhase(Number(match[1]), Number(match[2]))] : [];
}

function replicasIn(status: Mapping, specified?: unknown): Reading[] {
  const ready = asNumber(
    status.numberReady ??
      status.readyReplicas ??
      status.availableReplicas ??
      status.readyInstances ??
      status.readyMembers,
  );
  const wanted = asNumber(
    status.desiredNumberScheduled ??
      status.desiredReplicas ??
      specified ??
      status.replicas ??
      status.instances ??
      status.members,
  );
  // A ready count of zero is often omitted. Assume zero only if another replica count shows that the kind reports them.
  const counts =
    ready !== undefined ||
    'updatedReplicas' in status ||
    'unavailableReplicas' in status;
  return counts && wanted !== undefined
    ? [replicaPhase(ready ?? 0, wanted)]
    : [];
}

function errorIn([key, value]: [string, unknown]): Reading[] {
  if (!ERROR_FIELD.test(key)) return [];
  const message = (Array.isArray(value) ? value.slice(0, MAX_ERRORS) : [value])
    .flatMap(error => asString(error) ?? messageIn(asMapping(error)) ?? [])
    .filter(error => !/^(?:none|null|nil|false|0|<nil>)$/i.test(error))
    .join('\n');
  const state = /^waiting\b|\bnot (?:yet )?ready\b/i.test(message)
    ? 'pending'
    : 'failed';
  return message ? [{ state, text: `Its status has ${key}`, message }] : [];
}

/** Readings from the direct fields of `holder`: phase or state, flags and replica counts. */
function readOwn(holder: Mapping, specifiedReplicas?: unknown): Reading[] {
  const readings = Object.entries(holder).flatMap(([key, value]) => {
    if (!STATE_FIELD.test(key))
      return [...flagIn(key, value, holder), ...ratioIn(key, value)];
    if (!isMapping(value)) return wordIn(value, holder);
    return Object.keys(value).flatMap(name =>
      STATE_FIELD.test(name) ? wordIn(value[name], value) : [],
    );
  });
  return [...readings, ...replicasIn(holder, specifiedReplicas)];
}

/** Readings from nested status fields, at the shallowest level that has any. */
function readNested(holders: Mapping[], depth = 1): Reading[] {
  const fields = holders.flatMap(holder =>
    Object.entries(holder).flatMap(([key, value]) =>
      NOT_CURRENT.test(key) ? [] : [{ key, value, holder }],
    ),
  );
  const parts = fields.map(({ value }) => value).filter(isMapping);
  const readings = [
    ...fields.flatMap(({ key, value, holder }) =>
      COMPONENT_STATE_FIELD.test(key) ? wordIn(value, holder) : [],
    ),
    ...parts.flatMap(part => readOwn(part)),
  ];
  return readings.length > 0 || depth === MAX_DEPTH
    ? readings
    : readNested(parts, depth + 1);
}

/** A `health` word one level down. A good phase beside it often says only that the thing was created. */
function healthOfParts(status: Mapping): Reading[] {
  return Object.entries(status).flatMap(([key, part]) =>
    isMapping(part) && !NOT_CURRENT.test(key)
      ? wordIn(part.health, part).filter(({ state }) => state !== 'ready')
      : [],
  );
}

/** Reads health from an object's phase, flags, error fields and replica counts. The texts are not yet redacted. */
export function readFields(object: Mapping): Reading | undefined {
  const status = asMapping(object.status);
  const own = worstOf([
    ...readOwn(status, at(object, 'spec', 'replicas')),
    ...healthOfParts(status),
  ]);
  const [error] = Object.entries(status).flatMap(errorIn);
  if (error && (!own || own.state === 'ready')) return error;
  const hasConditions = asList(status.conditions).length > 0;
  const reading =
    own ?? (hasConditions ? undefined : worstOf(readNested([status])));
  if (!reading) return undefined;
  const { state, text } = reading;
  return state === 'ready'
    ? { state, text }
    : {
        state,
        text,
        message: error?.message ?? reading.message ?? messageIn(status),
      };
}

/** Whether the status lists a component that has failed, or is unhealthy. */
export function hasFailedPart(status: Mapping): boolean {
  return Object.entries(status).some(
    ([key, value]) =>
      key !== 'conditions' &&
      !NOT_CURRENT.test(key) &&
      asMappings([value].flat()).some(part =>
        Object.keys(part).some(
          name =>
            (STATE_FIELD.test(name) || COMPONENT_STATE_FIELD.test(name)) &&
            !NOT_CURRENT.test(name) &&
            wordIn(part[name], part).some(
              ({ state, text }) =>
                state === 'failed' || /^unhealthy$/i.test(text),
            ),
        ),
      ),
  );
}
