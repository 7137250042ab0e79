import type {
  ReviewOutcome,
  ReviewReason,
  ReviewType,
} from 'backstage-plugin-api-readiness-common';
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
  'defect-removed': 'warning',
  'defect-filed': 'warning',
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
  defectStatus: 'Upstream status of its defect',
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
