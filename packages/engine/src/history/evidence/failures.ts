import type {
  Failure,
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import type { Platform } from '../../repository/types';
import { fingerprint, isSameValue } from '../../util/json/fingerprint';
import { uniqueBy } from '../../util/json/values';
import { mayBeSameText } from '../../util/redaction/mark';
import { errorPattern } from '../../util/strings/errorPattern';
import { textWithSignature } from '../../verdicts/instances';
import { seenAtOf } from '../../verdicts/report';
import type { EstateAssessment } from '../../verdicts/types';

const MAX_WARNINGS = 10;

const laterOf = (a: string, b = '') => (a > b ? a : b);

/** The summary can change while the error stays, as when its object is deleted, so it is used only without a message. */
const stableTextOf = ({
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

/** An error is recorded at once, because it may clear before its instance is judged failing. */
function failuresOf(
  instance: Instance,
  estateId: string,
  platform: Platform,
  at: string,
): Failure[] {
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
    return {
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

const requestKey = ({
  api,
  namespace,
  name,
}: Pick<Instance, 'api' | 'namespace' | 'name'>) =>
  `${api}/${namespace ?? ''}/${name}`;
const mayBeSameFailure = (a: Failure, b: Failure) =>
  isSameValue(a.place, b.place) &&
  (mayBeSameText(stableTextOf(a), stableTextOf(b)) ||
    mayBeSameText(a.message ?? a.summary, b.message ?? b.summary));

const withoutLastSeen = ({ lastSeen, ...rest }: Failure) =>
  JSON.stringify(rest);

/** Follows one estate's failures, and knows which have to be stored. */
export class FailureTracker {
  readonly #ongoing = new Map<string, Failure[]>();
  readonly #unsaved = new Map<string, Failure>();
  /** The ids of the stored failures that have not been seen again yet. */
  readonly #unmatched: Set<string>;
  /** From the id that a failure's text now gives to the id that it is stored under, where they differ. */
  readonly #storedIds = new Map<string, string>();
  #verdictBases: EstateAssessment['verdictBases'] = {};

  constructor(
    private readonly estateId: string,
    ongoing: Failure[],
    private seenAt: string | undefined,
  ) {
    this.#unmatched = new Set(ongoing.map(({ id }) => id));
    for (const [key, failures] of Map.groupBy(ongoing, requestKey))
      this.#ongoing.set(key, failures);
  }

  get ongoing(): Failure[] {
    return [...this.#ongoing.values()].flat();
  }

  get unsaved(): Failure[] {
    return [...this.#unsaved.values()];
  }

  markSaved(): void {
    this.#unsaved.clear();
  }

  /** @param changes - Instances that are new or differ, and those that are gone. */
  note(
    changes: { changed: Instance[]; removed: (Instance | Failure)[] },
    platform: Platform,
    assessment: EstateAssessment,
  ): void {
    const { apis, verdictBases } = assessment;
    const seenAt = seenAtOf(assessment);
    const sightings = new Map<string, Failure[]>(
      changes.removed.map(instance => [requestKey(instance), []]),
    );
    for (const instance of changes.changed) {
      // An instance that can no longer be listed keeps its old tree, which is not a new occurrence.
      const isListed = apis[instance.api]?.instances.healthy !== undefined;
      const key = requestKey(instance);
      if (instance.state !== 'healthy' || this.#ongoing.has(key))
        sightings.set(
          key,
          isListed ? failuresOf(instance, this.estateId, platform, seenAt) : [],
        );
    }

    const moved = new Set(
      Object.keys(verdictBases).filter(
        api =>
          JSON.stringify(verdictBases[api].packages) !==
          JSON.stringify(this.#verdictBases[api]?.packages),
      ),
    );
    for (const [key, failures] of moved.size > 0 ? this.#ongoing : []) {
      if (moved.has(failures[0].api) && !sightings.has(key))
        sightings.set(key, failures);
    }

    for (const [key, seen] of sightings) {
      const current = seen.map(failure => ({
        ...failure,
        lastSeen: seenAt,
        packages: verdictBases[failure.api]?.packages ?? [],
        laterPackages: undefined,
      }));
      this.#update(key, current);
    }
    this.#verdictBases = verdictBases;
    this.seenAt = seenAt;
  }

  /** A failure that was stored under other redaction rules keeps its stored id. */
  #withStoredIds(seen: Failure[], before: Failure[]): Failure[] {
    for (const { id } of seen) this.#unmatched.delete(id);
    const matched = seen.map(failure => {
      const stored = before.some(({ id }) => id === failure.id)
        ? undefined
        : before.find(
            one =>
              this.#unmatched.has(one.id) && mayBeSameFailure(one, failure),
          );
      if (stored) {
        this.#storedIds.set(failure.id, stored.id);
        this.#unmatched.delete(stored.id);
      }
      return { ...failure, id: this.#storedIds.get(failure.id) ?? failure.id };
    });
    for (const { id } of before) this.#unmatched.delete(id);
    return matched;
  }

  #update(key: string, seen: Failure[]): void {
    const before = this.#ongoing.get(key) ?? [];
    const now = this.#withStoredIds(seen, before).map(failure => {
      const known = before.find(({ id }) => id === failure.id);
      const first = known ?? this.#unsaved.get(failure.id);
      const merged = mergeFailures(first ?? failure, failure);
      if (!known || withoutLastSeen(known) !== withoutLastSeen(merged))
        this.#unsaved.set(merged.id, merged);
      return merged;
    });
    for (const ended of before.filter(
      failure => !now.some(({ id }) => id === failure.id),
    )) {
      this.#unsaved.set(ended.id, {
        ...ended,
        ongoing: false,
        lastSeen: laterOf(ended.lastSeen, this.seenAt),
      });
    }
    if (now.length > 0) this.#ongoing.set(key, now);
    else this.#ongoing.delete(key);
  }
}
