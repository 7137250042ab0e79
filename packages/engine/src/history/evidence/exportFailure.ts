import {
  countOf,
  markdownCode,
  markdownFence,
  markdownText,
  type Failure,
  type RunningPackage,
} from 'backstage-plugin-api-readiness-common/internal';
import { Document } from 'yaml';
import { shorten } from '../../util/strings/phrases';
import { createRedactor, type Redactor } from '../../util/redaction/redact';
import { mapStrings, uniqueBy } from '../../util/json/values';
import { chooseSignature } from './signature';

const NOUN = '(?:stack|org(?:ani[sz]ation)?|account|tenant|project)s?';
const anyCase = (pattern: string) =>
  pattern.replace(/\[[a-z]+\]|[a-z]/g, part => {
    const letters = part.replace(/\W/g, '');
    return `[${letters}${letters.toUpperCase()}]`;
  });
/** Where a word starts, in snake_case and camelCase too. */
const WORD_START = '(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))';

/** Numeric stack, organisation, tenant, project and account ids, by their label or their length. */
const IDENTIFIERS = [
  String.raw`(?=\d)(?<=${WORD_START}${anyCase(`${NOUN}(?:[ _-]?(?:id|number))?`)}[ :="'\\/#_-]{1,6})\d+(?![A-Za-z\d])`,
  // The last part of a UUID may be all digits.
  String.raw`(?<![A-Za-z\d]|-[\da-f]{4}-[\da-f]{4}-)\d{12}(?![A-Za-z\d])`,
];

/**
 * Creates a function that masks identifiers in text that leaves the portal.
 *
 * @throws SyntaxError if a pattern is not a regular expression.
 * @public
 */
export function createMask(patterns: readonly string[] = []): Redactor {
  return createRedactor([...patterns, ...IDENTIFIERS]);
}

function masked(failure: Failure, mask: Redactor): Failure {
  return mapStrings(failure, mask);
}

export const describePackages = (packages: RunningPackage[]): string =>
  packages
    .map(({ name, image }) => `${markdownText(name)} ${markdownCode(image)}`)
    .join(', ') || 'none';

/** @public */
export function failureAsMarkdown(original: Failure, mask: Redactor): string {
  const failure = masked(original, mask);
  const { place, namespace, message, warnings, laterPackages, defects } =
    failure;
  const facts = {
    API: markdownCode(failure.api),
    Estate: markdownCode(failure.estate),
    Namespace: namespace && markdownCode(namespace),
    Object: place
      .map(({ kind, name }) => markdownCode(name ? `${kind}/${name}` : kind))
      .join(' → '),
    Began: failure.since,
    'First seen': failure.firstSeen,
    'Last seen': `${failure.lastSeen}${failure.ongoing ? ' (still failing then)' : ''}`,
    'Packages when first seen': describePackages(failure.packages),
    'Packages when last seen': laterPackages && describePackages(laterPackages),
    'Known defects': defects.map(markdownCode).join(', '),
  };
  const parts = [
    `## ${markdownText(`${place.at(-1)?.kind}: ${failure.summary}`)}`,
    message && markdownFence(message),
    failure.latestMessage &&
      `Latest message:\n\n${markdownFence(failure.latestMessage)}`,
    Object.entries(facts)
      .flatMap(([label, value]) => (value ? `- **${label}:** ${value}` : []))
      .join('\n'),
    ...warnings.flatMap(warning => [
      `### Warning event: ${markdownText(warning.reason)}`,
      markdownFence(warning.message),
    ]),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

/**
 * An entry to paste under `defects:` in the register. As a notice, it blocks nothing until its owner says so.
 *
 * @param others - Kept failures that the reader may see. The signature is chosen to miss their errors.
 * @public
 */
export function draftDefect(
  original: Failure,
  mask: Redactor,
  others: readonly Failure[] = [],
): string {
  const failure = masked(original, mask);
  const kind = failure.place.at(-1)?.kind;
  const { signature, alsoMatches } = chooseSignature(original, mask, others);
  const document = new Document([
    {
      id: `${kind}-${original.id.slice(0, 6)}`.toLowerCase(),
      title: `${kind} fails with "${shorten(signature, 110)}"`,
      apis: [original.api],
      evidence: 'observed',
      date: original.firstSeen.slice(0, 10),
      upstream: { status: 'not-filed' },
      effect: 'notice',
      signature,
    },
  ]);
  document.commentBefore = [
    ' A draft. Give it a title, an explanation and its effect (blocks, degrades or notice).',
    ...(alsoMatches > 0
      ? [
          ` Its signature also matches ${countOf(alsoMatches, 'different error')} in Evidence.`,
        ]
      : []),
    ...uniqueBy(
      [...failure.packages, ...(failure.laterPackages ?? [])],
      ({ image }) => image,
    ).map(({ name, image }) =>
      ` Seen on ${name}: ${image}`.replace(/\s+/g, ' '),
    ),
  ].join('\n');
  return document.toString({ lineWidth: 0 });
}
