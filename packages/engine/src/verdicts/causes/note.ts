import {
  ESCALATION_LABELS,
  factsOfDiagnosis,
  markdownCode,
  markdownFence,
  markdownText,
  type Diagnosis,
} from 'backstage-plugin-api-readiness-common/internal';
import { shorten } from '../../util/strings/phrases';

const QUOTE_LENGTH = 4000;

/** Where an error was seen, when that is known. @public */
export interface ErrorOrigin {
  estate?: string;
  object?: string;
  since?: string;
}

const line = (label: string, value = '') =>
  `- **${label}:** ${value}`.trimEnd();
const code = (value: string | undefined) => value && markdownCode(value);

function adviceLines({
  fix,
  rollback,
  escalate,
  otherDenials = [],
  estateCheck,
}: Omit<Diagnosis, 'note'>): string[] {
  return [
    line('Least fix', markdownText(fix)),
    line('Rollback', markdownText(rollback)),
    line('Escalate to', escalate && ESCALATION_LABELS[escalate.to]),
    ...otherDenials.map(other =>
      line('Also denied', markdownText(`${other.summary} ${other.fix}`)),
    ),
    line('What changed just before'),
    line('Tried so far'),
    ...(estateCheck
      ? [
          line('Checked now', markdownText(estateCheck.summary)),
          ...estateCheck.nearMisses.map(miss =>
            line('Near miss', markdownText(miss)),
          ),
        ]
      : []),
  ];
}

/** Markdown for an incident or an escalation. What only a person can know is left blank. */
export function evidenceNote(
  diagnosis: Omit<Diagnosis, 'note'>,
  message: string,
  { estate, object, since }: ErrorOrigin,
): string {
  const { cause } = diagnosis;
  const known = factsOfDiagnosis(diagnosis);
  const facts = [
    line('Since', since),
    line('Estate', code(estate)),
    line('Seen on', code(object)),
    line('Refused by', known['Refused by']),
    ...['Caller', 'Action', 'Resource', 'Scope', 'Request id'].map(label =>
      line(label, code(known[label])),
    ),
    line('Cause', cause && markdownText(cause)),
    ...adviceLines(diagnosis),
  ];
  return [
    `## ${markdownText(diagnosis.summary)}`,
    markdownFence(shorten(message, QUOTE_LENGTH)),
    facts.join('\n'),
  ].join('\n\n');
}

/** Names the estate, and writes the advice again from the diagnosis that was checked there. */
export function withEstateInNote(
  note: string,
  diagnosis: Omit<Diagnosis, 'note'>,
  estate: string,
): string {
  // The quoted message comes first, and may itself be an earlier note.
  const lines = note.split('\n');
  const blank = lines.lastIndexOf(line('Estate'));
  if (blank >= 0) lines[blank] = line('Estate', code(estate));
  const advice = lines.findLastIndex(text =>
    text.startsWith(line('Least fix')),
  );
  return [
    ...(advice < 0 ? lines : lines.slice(0, advice)),
    ...adviceLines(diagnosis),
  ].join('\n');
}
