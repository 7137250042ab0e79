import {
  changeEffectSchema,
  countOf,
  markdownText,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { printable } from '../io';
import { table, wrap } from './layout';

export interface ChangeReport {
  changes: Change[];
  summary: string;
  base: { ref: string; commit: string };
  /** What `diff` never checks. */
  limits: string[];
}

/** GitHub refuses a comment of over 65,536 characters. */
const MAX_COMMENT_LENGTH = 60_000;
const URGENCY: Partial<Record<Change['code'], number>> = {
  'resources-destroyed': 2,
  'not-checked': 1,
};
const HEADINGS = ['Effect', 'API', 'Estate', 'Change'];

const cellsOf = ({ effect, kind, label, api, estate, code }: Change) => [
  effect,
  label ?? kind ?? api ?? '-',
  estate ?? '-',
  code,
];

export function createReport(
  found: Change[],
  base: ChangeReport['base'],
): ChangeReport {
  const rank = ({ effect, code }: Change) =>
    3 * changeEffectSchema.options.indexOf(effect) - (URGENCY[code] ?? 0);
  const breaking = found.filter(({ effect }) => effect === 'breaks').length;
  const gaps = found.filter(({ code }) => code === 'not-checked').length;
  const unchecked = `${countOf(gaps, 'thing was', 'things were')} not checked.`;
  const destroys = found.some(({ code }) => code === 'resources-destroyed');
  const harms = [
    breaking > 0 && `${countOf(breaking, 'breaking change')}.`,
    destroys && 'Some composed resources would be destroyed.',
  ].filter(Boolean);

  let summary = 'Nothing breaks.';
  if (harms.length > 0)
    summary = [...harms, ...(gaps > 0 ? [unchecked] : [])].join(' ');
  else if (gaps > 0)
    summary = `Whether this is safe is not known: ${unchecked}`;
  else if (found.length === 0) summary = 'No change to any API was found.';
  return {
    changes: found.toSorted((a, b) => rank(a) - rank(b)),
    summary,
    base,
    limits: [
      'Composition functions were not run, so only the kinds that a Composition shows were compared.',
    ],
  };
}

const footerOf = ({ base, limits }: ChangeReport) =>
  [`Compared with ${base.ref} (${base.commit.slice(0, 7)}).`, ...limits].join(
    ' ',
  );

export function formatChanges(report: ChangeReport, width: number): string {
  const { changes, summary } = report;
  const [heading, ...rows] = table([
    HEADINGS.map(text => text.toUpperCase()),
    ...changes.map(cellsOf),
  ]);
  const body = changes.flatMap(({ message, next }, index) => [
    rows[index],
    ...wrap(message, 2, width),
    ...(next ? wrap(`→ ${next}`, 2, width) : []),
  ]);
  const lines = [
    ...(body.length > 0 ? [heading, ...body, ''] : []),
    summary,
    ...wrap(footerOf(report), 0, width),
  ];
  return printable(`${lines.join('\n')}\n`);
}

export function changesAsMarkdown(report: ChangeReport): string {
  const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
  let length = 0;
  const rows = report.changes
    .map(change => {
      const [effect, ...cells] = [
        ...cellsOf(change),
        [change.message, change.next].filter(Boolean).join(' → '),
      ].map(markdownText);
      return row([effect === 'breaks' ? '**breaks**' : effect, ...cells]);
    })
    .filter(text => (length += text.length + 1) <= MAX_COMMENT_LENGTH);
  const omitted = report.changes.length - rows.length;
  const headings = [...HEADINGS, 'What happens'];
  const parts = [
    `### API Readiness: ${report.summary}`,
    rows.length > 0 &&
      [row(headings), row(headings.map(() => '---')), ...rows].join('\n'),
    omitted > 0 &&
      `${countOf(omitted, 'more change does', 'more changes do')} not fit in a comment. Run the command to see all.`,
    markdownText(footerOf(report)),
  ];
  return printable(`${parts.filter(Boolean).join('\n\n')}\n`);
}
