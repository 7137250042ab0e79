import type {
  Failure,
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import type { Platform } from '../../repository/types';
import { fingerprint } from '../../util/json/fingerprint';
import { uniqueBy } from '../../util/json/values';
import { mayBeSameText } from '../../util/redaction/mark';
import { errorPattern } from '../../util/strings/errorPattern';
import { textWithSignature } from '../../verdicts/instances';
import type { Sighting } from './PendingFailures';

const MAX_WARNINGS = 10;

export const laterOf = (a: string, b = '') => (a > b ? a : b);

/** The summary can change while the error stays, as when its object is deleted, so it is used only without a message. */
export const stableTextOf = ({
  summary,
  message,
}: Pick<Failure, 'summary' | 'message'>) => errorPattern(message ?? summary);

/** Equal for one error of one object. It is computed when the error is first seen, and a stored failure keeps it. */
export function failureId(
  estateId: string,
  failure: Pick<Failure, 'api' | 'namespace' | 'place' | 'summary' | 'message'>,
): string {
  const { api, namespace, place } = failure;
  return fingerprint([estateId, api, namespace, place, stableTextOf(failure)]);
}

/** Equal for one error, whichever object it happened to. @public */
export function failureGroupKey({
  api,
  namespace,
  name,
  place,
  message,
  summary,
}: Failure): string {
  const names = [...place.map(step => step.name), name, namespace];
  return fingerprint([
    api,
    place.at(-1)?.kind,
    errorPattern(message ?? summary, names),
  ]);
}

function placeOf(nodes: InstanceNode[], index: number): Failure['place'] {
  const place: Failure['place'] = [];
  for (let at = index, { depth } = nodes[index]; at >= 0 && depth >= 0; at--) {
    if (nodes[at].depth !== depth) continue;
    place.unshift({ kind: nodes[at].kind, name: nodes[at].name });
    depth -= 1;
  }
  return place;
}

export function sightingsOf(
  instance: Instance,
  estateId: string,
  platform: Platform,
  at: string,
): Sighting[] {
  const { api, estate, namespace, name, nodes, state, cause } = instance;
  if (state === 'healthy') return [];
  const defects =
    platform.apis.find(({ id }) => id === api)?.registeredDefects ?? [];
  return nodes.flatMap((node, index) => {
    const isCause =
      index === cause && (state === 'failing' || state === 'silent');
    const hasError =
      node.state === 'error' || (node.state === 'deleting' && node.message);
    if (!hasError && !node.warnings && !isCause) return [];
    const { summary, warnings = [], since } = node;
    // For an object that is merely not ready, the event gives the reason and the condition does not.
    const message = hasError
      ? (node.message ?? warnings[0]?.message)
      : (warnings[0]?.message ?? node.message);
    const place = placeOf(nodes, index);
    const failure = {
      id: failureId(estateId, { api, namespace, place, summary, message }),
      api,
      estate,
      namespace,
      name,
      place,
      summary,
      message,
      warnings,
      since,
      firstSeen: at,
      lastSeen: at,
      ongoing: true,
      packages: [],
      defects: defects
        .filter(
          ({ signature }) => signature && textWithSignature(node, signature),
        )
        .map(({ id }) => id),
    };
    const countsAtOnce =
      ['failing', 'silent', 'paused'].includes(state) ||
      failure.defects.length > 0;
    return {
      failure,
      startedAt: countsAtOnce ? undefined : (node.errorSince ?? at),
      isDeleting: state === 'deleting',
    };
  });
}

/** Keeps the first occurrence. A later one adds its message, its events, and the package versions that did not fix it. @public */
export function mergeFailures(first: Failure, later: Failure): Failure {
  const latest = later.laterPackages ?? later.packages;
  // A package that the API is only later known to need is not a change on the estate.
  const packages = uniqueBy([...first.packages, ...latest], ({ name }) => name);
  const hasMoved = latest.some(
    ({ image }) => !packages.some(earlier => earlier.image === image),
  );
  const seen = later.latestMessage ?? later.message;
  // A copy with some text hidden must not replace the whole text.
  const words =
    first.latestMessage && seen && mayBeSameText(first.latestMessage, seen)
      ? first.latestMessage
      : seen;
  return {
    ...first,
    latestMessage: words === first.message ? undefined : words,
    packages,
    warnings: uniqueBy(
      [...first.warnings, ...later.warnings],
      ({ reason, message }) => reason + errorPattern(message),
    ).slice(0, MAX_WARNINGS),
    // An older snapshot may be put in place of a newer one.
    lastSeen: laterOf(first.lastSeen, later.lastSeen),
    ongoing: later.ongoing,
    laterPackages: hasMoved ? latest : undefined,
    defects: later.defects,
  };
}
