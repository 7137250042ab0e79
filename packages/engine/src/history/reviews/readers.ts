import type { KeyReader } from 'backstage-plugin-api-readiness-common/internal';
import type { EstateStatus, Reader } from '../../verdicts/types';
import type { ReviewSubject } from './subjects';

/** By estate. An estate whose roles and bindings are not known is absent. @public */
export type Readers = Record<string, Reader[]>;

/** Who can read what a narrowing exposes. An estate that cannot be read now counts as it was last seen. */
export function readersOf(
  { type, entry, apis }: ReviewSubject,
  statuses: EstateStatus[],
): Readers {
  if (type !== 'narrowing' || !entry) return {};
  return Object.fromEntries(
    statuses.flatMap(({ name, assessment }) => {
      // All of the narrowing's installed APIs have the same readers.
      const [readers] = apis
        .map(api => assessment?.verdictBases[api.id]?.readers?.[entry.id])
        .filter(known => known !== undefined)
        .sort((a, b) => b.length - a.length);
      return readers ? [[name, readers]] : [];
    }),
  );
}

/** The subject, and the groups that Kubernetes itself puts it in. */
function identitiesOf(subject: string): string[] {
  if (/ system:(?:anonymous|unauthenticated)$/.test(subject)) return [subject];
  const namespace = subject.match(/^ServiceAccount ([^/]+)\//)?.[1];
  const groups = namespace
    ? ['system:serviceaccounts', `system:serviceaccounts:${namespace}`]
    : [];
  return [
    subject,
    ...['system:authenticated', ...groups].map(group => `Group ${group}`),
  ];
}

/** The credential's new readers on each estate. A second binding for an existing reader does not count. */
function widenedSince(before: Reader[], now: Reader[]): Reader[] {
  const bySubject = Map.groupBy(before, ({ subject }) => subject);
  return now.filter(
    ({ subject, namespace }) =>
      !identitiesOf(subject).some(identity =>
        bySubject
          .get(identity)
          ?.some(known => (known.namespace ?? namespace) === namespace),
      ),
  );
}

export function newReaders(before: Readers, now: Readers): KeyReader[] {
  return Object.entries(now).flatMap(([estate, readers]) =>
    widenedSince(before[estate] ?? [], readers).map(reader => ({
      estate,
      ...reader,
    })),
  );
}
