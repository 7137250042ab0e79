import type {
  Diagnosis,
  Instance,
} from 'backstage-plugin-api-readiness-common';
import type { RegisterDefect } from '../platform/register/schema';
import type { Platform, PlatformApi } from '../platform/types';
import { asSentence, containsLoosely } from '../strings/phrases';
import type { Redactor } from '../redaction/redact';
import { diagnose } from './denials/diagnose';
import { withoutPasswords } from './denials/echo';
import { normalise, onOneLine, unwrap } from './denials/normalise';
import { evidenceNote, type ErrorOrigin } from './note';
import { matchCause, type Cause, type MatchedCause } from './table';

/** @public */
export interface ExplainOptions {
  redact: Redactor;
  /** Whose known defects to look for. */
  apis?: PlatformApi[];
  /** Tried after the known defects, and before the built-in denials. */
  causes?: readonly Cause[];
  sighting?: ErrorOrigin;
}

function asKnownDefect(
  { id, title, vendor, explanation, fixedIn }: RegisterDefect,
  { requestId }: Pick<Diagnosis, 'requestId'>,
): Omit<Diagnosis, 'note'> {
  return {
    // What such an error says of itself is known to mislead.
    authority: 'unknown',
    summary: `This is a known defect${vendor ? ` of ${vendor}` : ''}: ${asSentence(title)}`,
    defect: id,
    requestId,
    cause: explanation,
    likelyCauses: [],
    commands: [],
    fix: fixedIn
      ? `Run a version of ${fixedIn.package} that the register lists as fixed.`
      : "The register lists no fixed version. Follow the defect's explanation, and widen no permission.",
    rbacWillNotFix: true,
    escalate: {
      to: 'platform',
      when: "Tell the API's owner, who keeps this defect in the register.",
    },
    rollback:
      'Only if the last change took the fix away, or first asked for what the defect affects.',
  };
}

/** Keeps the facts that were read from the message, and replaces the advice. */
function asKnownCause(
  { id, actor, summary, action }: MatchedCause,
  { cause, fixManifest, escalate, ...facts }: Omit<Diagnosis, 'note'>,
): Omit<Diagnosis, 'note'> {
  return {
    ...facts,
    causeId: id,
    actor,
    summary,
    likelyCauses: [],
    commands: [],
    fix: action,
    rbacWillNotFix: facts.rbacWillNotFix && facts.authority !== 'none',
  };
}

/** Says who refused what, and what would help. The message is redacted, and nothing of it is kept. @public */
export function explain(
  message: string,
  { redact, apis = [], causes = [], sighting = {} }: ExplainOptions,
): Diagnosis {
  const claimed = diagnose(message, redact);
  const text = withoutPasswords(
    redact(onOneLine(redact(unwrap(redact(message))))),
  );
  const defect = apis
    .flatMap(api => api.registeredDefects)
    .find(
      ({ signature }) =>
        signature && containsLoosely(text, normalise(signature)),
    );
  const cause = matchCause(text, causes);
  const general = cause ? asKnownCause(cause, claimed) : claimed;
  const diagnosis = defect ? asKnownDefect(defect, claimed) : general;
  return { ...diagnosis, note: evidenceNote(diagnosis, text, sighting) };
}

/** The diagnosis of a failing instance's root cause, unless nothing can be said of it. @public */
export function explainInstance(
  { api, estate, state, nodes, cause }: Instance,
  { apis }: Platform,
  redact: Redactor,
  causes?: readonly Cause[],
): Diagnosis | undefined {
  if (state === 'healthy' || cause === undefined) return undefined;
  const {
    kind,
    namespace,
    name = '',
    message,
    warnings = [],
    since,
  } = nodes[cause];
  const options = {
    redact,
    causes,
    apis: apis.filter(({ id }) => id === api),
    sighting: {
      estate,
      since,
      object: `${kind} ${namespace ? `${namespace}/` : ''}${name}`,
    },
  };
  const diagnoses = [
    message,
    ...warnings.map(warning => warning.message),
  ].flatMap(text => (text ? explain(text, options) : []));
  return diagnoses.find(
    ({ authority, defect, causeId }) =>
      defect || causeId || !['none', 'unknown'].includes(authority),
  );
}
