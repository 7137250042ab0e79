import type { SetupChange, Span } from 'backstage-plugin-api-readiness-common';
import { fingerprint } from '../util/json/fingerprint';

/** Adds the package changes that only a span holds, as in what 0.2.0 stored. The spans and the result are newest first. */
export function withSpanChanges(
  changes: SetupChange[],
  spans: Span[],
): SetupChange[] {
  const isKnown = ({ name, to }: Span['packageChanges'][number]) =>
    changes.some(
      known =>
        known.type === 'package' && known.name === name && known.to === to,
    );
  const others = spans.flatMap(({ from: at, packageChanges }, index) =>
    packageChanges
      .filter(change => !isKnown(change))
      .map((change): SetupChange => ({
        ...change,
        id: fingerprint([change, at]),
        type: 'package',
        at,
        after: spans.at(index + 1)?.from,
      })),
  );
  return [...changes, ...others].sort(
    (a, b) => Date.parse(b.at) - Date.parse(a.at),
  );
}
