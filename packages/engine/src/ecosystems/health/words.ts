// Status words that are common across controllers.
import type { Reading } from '../../model/observation';
import { memoize } from '../../util/runtime/memoize';

const oneOf = (words: string) => words.trim().split(/\s+/).join('|');

const GOOD = oneOf(`
  ready running active available bound healthy succeeded success successful successfully complete completed
  provisioned deployed valid ok green online up established synced synchronized synchronised reconciled
  applied installed configured connected accepted admitted programmed published issued registered resolved
  approved created done finished enabled stable operational passed started uptodate insync verified validated
  compliant normal exists`);
const FAILED = oneOf(`
  failed failure failures failing fail error errors errored err invalid lost fatal terminal stalled
  rejected denied refused aborted broken unrecoverable misconfigured conflicted canceled cancelled violation violations`);
/** Unhealthy, but also used for an object that is still starting. */
const IMPAIRED = oneOf(
  'degraded unhealthy unavailable unready unreachable offline disconnected red down missing blocked orphan orphaned outofsync yellow terminating',
);
const PENDING = oneOf(`
  pending creating provisioning progressing initializing initialising updating upgrading waiting starting
  deploying installing reconciling pulling scaling restarting configuring processing preparing building
  syncing queued inprogress`);

/** `notready` is two words, and `notification` is one. */
const JOINED_NOT = new RegExp(`\\bnot(?=(?:${GOOD}|found)\\b)`);

/** `ACK.ResourceSynced`, `example.org/ready` and `IN_PROGRESS` as lower-case words, without their prefix. */
function wordsOf(text: string): string {
  return text
    .replace(/^.*[./]/s, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[-_\s]+/g, ' ')
    .toLowerCase()
    .replace(/\b(?:up to date|in sync|out of sync|in progress)\b/, phrase =>
      phrase.replaceAll(' ', ''),
    )
    .replace(JOINED_NOT, 'not ')
    .trim();
}

const has = (words: string) => new RegExp(`\\b(?:${words})\\b`);
const endsIn = (words: string) => new RegExp(`\\b(?:${words})$`);
const [HAS_FAILED, HAS_IMPAIRED, HAS_PENDING, HAS_GOOD] = [
  FAILED,
  IMPAIRED,
  PENDING,
  GOOD,
].map(has);
const [ENDS_GOOD, ENDS_PENDING] = [GOOD, PENDING].map(endsIn);
const NEGATED = /\b(?:no|not|non)\b/;
/** Words for a single step or a setting, which do not show whether the whole object works. */
const STEP = endsIn(
  oneOf('enabled started created approved registered finished done up'),
);

/** What a `phase`, `state` or `health` word says, if it is a known one. */
export const stateOfWord = memoize((text): Reading['state'] | undefined => {
  const words = wordsOf(text);
  if (/^(?:paused|suspended)$/.test(words)) return 'paused';
  if (/^(?:health )?warn(?:ing)?$|\bnot found$/.test(words)) return 'pending';
  if (NEGATED.test(words)) return HAS_GOOD.test(words) ? 'pending' : undefined;
  if (
    words === 'degraded' ||
    (HAS_FAILED.test(words) && !/\bfail(?:ing)? over\b/.test(words))
  )
    return 'failed';
  if (HAS_IMPAIRED.test(words) || HAS_PENDING.test(words)) return 'pending';
  const isStep = words.includes(' ') && STEP.test(words);
  return ENDS_GOOD.test(words) && !isStep && !/^partial/.test(words)
    ? 'ready'
    : undefined;
});

/** What an object does or is offered only now and then. False is the usual state. */
const OCCASIONAL =
  /\b(?:updates?|upgrades?|new version|backup|restore|rollout|rollback|migration|maintenance|fallback|failover) (?:is )?(?:available|active|running)$/;

/**
 * What a condition type means when True. A `step` matters only when it is False with an error reason, and an
 * `aside` never does.
 */
export type Meaning =
  'good' | 'step' | 'failed' | 'impaired' | 'pending' | 'paused' | 'aside';

export const meaningOfType = memoize((type): Meaning | undefined => {
  const words = wordsOf(type);
  if (/^(?:reconcil\w+ )?(?:paused|suspended)$/.test(words)) return 'paused';
  // These describe an earlier run or a part, and not the object as it is.
  if (/^(?:last|partially)\b|\bwarnings?\b/.test(words)) return 'aside';
  if (OCCASIONAL.test(words)) return 'step';
  if (NEGATED.test(words)) {
    if (HAS_FAILED.test(words) || HAS_IMPAIRED.test(words)) return 'good';
    return ENDS_GOOD.test(words) ? 'impaired' : undefined;
  }
  if (STEP.test(words)) return 'step';
  if (ENDS_GOOD.test(words)) return 'good';
  if (HAS_FAILED.test(words)) return 'failed';
  if (HAS_IMPAIRED.test(words)) return 'impaired';
  if (ENDS_PENDING.test(words)) return 'pending';
  return words.endsWith('ed') ? 'step' : undefined;
});
