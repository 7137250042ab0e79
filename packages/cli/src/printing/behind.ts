import {
  countOf,
  type Estate,
} from 'backstage-plugin-api-readiness-common/internal';
import { wrap } from './layout';

const MAX_CHANGES = 5;

/** What each estate lacks of its pins, or why that is not known. */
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
  const lacking = packages.flatMap(({ label, behind }) => {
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
  // A shallow clone is one cause, however many packages have drifted.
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
  return [...lacking, ...unknown];
}
