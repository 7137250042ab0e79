import {
  ESCALATION_LABELS,
  factsOfDiagnosis,
  markdownCode,
  markdownFence,
  markdownText,
  type Diagnosis,
  type EstateCheck,
} from 'backstage-plugin-api-readiness-common/internal';
import { shorten } from '../strings/phrases';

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

/** Markdown for an incident or an escalation. What only a person can know is left blank. */
export function evidenceNote(
  diagnosis: Omit<Diagnosis, 'note'>,
  message: string,
  { estate, object, since }: ErrorOrigin,
): string {
  const { cause, escalate } = diagnosis;
  const known = factsOfDiagnosis(diagnosis);
  const facts = [
    line('Since', since),
    line('Estate', code(estate)),
    line('Seen on', code(object)),
    ...[
      'Refused by',
      'Caller',
      'Action',
      'Resource',
      'Scope',
      'Request id',
    ].map(label => line(label, code(known[label]))),
    line('Cause', cause && markdownText(cause)),
    line('Least fix', markdownText(diagnosis.fix)),
    line('Rollback', markdownText(diagnosis.rollback)),
    line('Escalate to', escalate && ESCALATION_LABELS[escalate.to]),
    line('What changed just before'),
    line('Tried so far'),
  ];
  return [
    `## ${markdownText(diagnosis.summary)}`,
    markdownFence(shorten(message, QUOTE_LENGTH)),
    facts.join('\n'),
  ].join('\n\n');
}

export function withEstateInNote(
  note: string,
  { estate, summary, nearMisses }: EstateCheck,
): string {
  // The quoted message comes first, and may itself be an earlier note.
  const blank = note.lastIndexOf(`${line('Estate')}\n`);
  const filled =
    blank < 0
      ? note
      : note.slice(0, blank) +
        line('Estate', code(estate)) +
        note.slice(blank + line('Estate').length);
  return [
    filled,
    line('Checked now', markdownText(summary)),
    ...nearMisses.map(miss => line('Near miss', markdownText(miss))),
  ].join('\n');
}
