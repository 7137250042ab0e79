import {
  countOf,
  type Estate,
} from 'backstage-plugin-api-readiness-common/internal';
import { wrap } from './layout';

const MAX_CHANGES = 5;

/** The pin changes that each estate does not run yet, or why they cannot be listed. */
export function describeBehind(
  estates: Estate[],
  width: number,
  verbose: boolean,
): string[] {
  const packages = estates.flatMap(estate =>
    estate.packages.map(item => ({
      ...item,
      label: `${item.name} on ${estate.name}`,
    })),
  );
  const known = packages.flatMap(({ label, behind }) => {
    if (!behind) return [];
    const shown = verbose ? behind : behind.slice(0, MAX_CHANGES);
    const rest = behind.length - shown.length;
    return [
      `${label} lacks ${countOf(behind.length, 'change')}:`,
      ...shown.flatMap(({ date, commit, subject, url }) => {
        const parts = [date?.slice(0, 10), commit?.slice(0, 7), subject];
        const text = [...parts, verbose && url].filter(Boolean).join(' ');
        return wrap(text, 2, width);
      }),
      ...(rest > 0 ? [`  and ${rest} more, which --verbose lists`] : []),
    ];
  });
  // Print each reason, such as a shallow clone, once for all the packages that it affects.
  const unknown = [
    ...Map.groupBy(packages, item => item.behindUnknown),
  ].flatMap(([reason, items]) =>
    reason
      ? [
          ...wrap(`${items.map(item => item.label).join(', ')}:`, 0, width),
          ...wrap(reason, 2, width),
        ]
      : [],
  );
  return [...known, ...unknown];
}
