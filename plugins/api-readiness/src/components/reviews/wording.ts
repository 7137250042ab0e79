import {
  VALUE_LABELS,
  type ReviewOutcome,
  type ReviewReason,
  type ReviewType,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Tone } from '../common/Pill';

export const TYPE_LABELS: Record<ReviewType, string> = {
  narrowing: 'Narrowing',
  defect: 'Defect',
  decision: 'Decision',
  criterion: 'Criterion',
  task: 'Task',
};

export const OUTCOME_LABELS: Record<ReviewOutcome, string> = {
  endorsed: 'Endorsed',
  'changes-requested': 'Changes requested',
};

export const REASON_TONES: Record<ReviewReason, Tone> = {
  'readers-widened': 'bad',
  'defect-removed': 'warning',
  'defect-filed': 'warning',
  'run-out': 'warning',
  changed: 'warning',
  overdue: 'bad',
  'proof-seen': 'good',
  'never-reviewed': 'open',
  proposed: 'open',
  'changes-requested': 'plain',
  parked: 'plain',
  inferred: 'plain',
};

const FIELD_LABELS: Record<string, string> = {
  apis: 'APIs',
  body: 'Text',
  date: 'Date',
  decisions: 'Decisions and amendments',
  defectStatus: "Related defect's upstream status",
  quote: 'Quote',
  reviewEveryDays: 'Days between reviews',
  rule: 'Rule',
};

/** "resumeSteps" reads as "Resume steps". */
export function fieldLabel(field: string): string {
  return (
    FIELD_LABELS[field] ??
    field[0].toUpperCase() +
      field.slice(1).replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`)
  );
}

/** Labels for the fields whose text starts with an enum value, by item type and field. */
const LABELLED: Partial<
  Record<ReviewType, Record<string, Record<string, string>>>
> = {
  narrowing: {
    status: VALUE_LABELS.narrowingStatus,
    defectStatus: {
      ...VALUE_LABELS.upstream,
      removed: 'The defect was removed',
    },
  },
  defect: {
    effect: VALUE_LABELS.effect,
    evidence: VALUE_LABELS.evidence,
    upstream: VALUE_LABELS.upstream,
  },
};

/** A field's text for display. The stored text is not changed, because reviews are tied to its hash. */
export function fieldText(
  type: ReviewType,
  field: string,
  text: string,
): string {
  const labels = LABELLED[type]?.[field];
  return text.replace(/^\S+/, value => labels?.[value] ?? value);
}
