import type {
  Diagnosis,
  Instance,
} from 'backstage-plugin-api-readiness-common';
import { errorTextOf } from '../../ecosystems/health/messages';
import { isLimited } from '../../repository/register/reach';
import type { RegisterDefect } from '../../repository/register/schema';
import type { Platform, PlatformApi } from '../../repository/types';
import type { Redactor } from '../../util/redaction/redact';
import { asSentence, hasSignature } from '../../util/strings/phrases';
import { causeOfNode } from './causeOfNode';
import type { Cause } from './moduleCauses';
import { normalise } from './normalise';
import { evidenceNote, type ErrorOrigin } from './note';
import { explanationOf, readError } from './readError';
import { ROLLBACK } from './rules/advice';

/** @public */
export interface ExplainOptions {
  redact: Redactor;
  /** The APIs whose known defects to look for. */
  apis?: PlatformApi[];
  /** Tried after the known defects, and before the built-in causes. */
  causes?: readonly Cause[];
  sighting?: ErrorOrigin;
}

function asKnownDefect(
  { id, title, vendor, explanation, fixedIn }: RegisterDefect,
  { requestId }: Pick<Diagnosis, 'requestId'>,
): Omit<Diagnosis, 'note'> {
  const byVendor = vendor ? 'vendor' : undefined;
  return {
    // A known defect's error is misleading, so its stated authority is ignored.
    authority: 'unknown',
    summary: `This is a known defect${vendor ? ` of ${vendor}` : ''}: ${asSentence(title)}`,
    defect: id,
    actor: fixedIn ? 'platform' : byVendor,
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

/** Says who refused what, and what would help. The message is redacted, and nothing of it is kept. @public */
export function explain(
  message: string,
  { redact, apis = [], causes = [], sighting = {} }: ExplainOptions,
): Diagnosis {
  const { text, matches } = readError(message, redact, causes);
  const [first, ...otherDenials] = matches.map(explanationOf);
  const explanation =
    otherDenials.length > 0 ? { ...first, otherDenials } : first;
  const defect = apis
    .flatMap(api => api.registeredDefects)
    .find(
      ({ signature }) => signature && hasSignature(text, normalise(signature)),
    );
  const diagnosis = defect ? asKnownDefect(defect, explanation) : explanation;
  return { ...diagnosis, note: evidenceNote(diagnosis, text, sighting) };
}

/** The diagnosis of an unhealthy instance's root cause. Undefined while its error is unknown and too new to count. @public */
export function explainInstance(
  instance: Instance,
  { apis }: Platform,
  redact: Redactor,
  causes: readonly Cause[] = [],
): Diagnosis | undefined {
  const { api, estate, state, nodes, cause, observedDefects } = instance;
  if (state === 'healthy' || cause === undefined) return undefined;
  const node = nodes[cause];
  const { kind, namespace, name = '', summary, warnings = [], since } = node;
  const sighting = {
    estate,
    since,
    object: `${kind} ${namespace ? `${namespace}/` : ''}${name}`,
  };
  const options = {
    redact,
    causes,
    // A defect that is limited to an estate or a period counts only if the assessment observed it.
    apis: apis
      .filter(({ id }) => id === api)
      .map(own => ({
        ...own,
        registeredDefects: own.registeredDefects.filter(
          defect => !isLimited(defect) || observedDefects.includes(defect.id),
        ),
      })),
    sighting,
  };
  const error = errorTextOf(node);
  // Only on the request itself does a condition's reason show that the request is at fault.
  const read = error
    ? explain(cause === 0 ? `${summary}: ${error}` : error, options)
    : undefined;
  // A defect's signature may be in a Warning event alone.
  const defect = [
    read,
    ...warnings.map(({ message }) => explain(message, options)),
  ].find(diagnosis => diagnosis?.defect);
  if (defect) return defect;

  const found =
    state === 'failing'
      ? causeOfNode(instance, node, error, causes)
      : undefined;
  const isKnown =
    read && (read.causeId || !['none', 'unknown'].includes(read.authority));
  if (!found) return isKnown ? read : undefined;
  if (isKnown && found.id === (read.causeId ?? read.authority))
    return { ...read, actor: found.actor };
  const diagnosis = {
    authority: read?.authority ?? 'none',
    causeId: found.id,
    actor: found.actor,
    summary: found.summary,
    likelyCauses: [],
    commands: [],
    fix: found.action,
    rbacWillNotFix: found.actor === 'requester',
    rollback:
      found.actor === 'requester'
        ? ROLLBACK.ifManifestChanged
        : ROLLBACK.cannotTell,
  };
  return {
    ...diagnosis,
    note: evidenceNote(diagnosis, redact(error ?? summary), sighting),
  };
}
