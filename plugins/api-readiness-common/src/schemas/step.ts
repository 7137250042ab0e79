import { z } from 'zod';
import type { Actor, Party } from './actor';

/** @public */
export const stepSchema = z
  .object({ who: z.string(), action: z.string() })
  .describe('The next step, split into who acts and what they do');

/** Who does what, as a sentence and as data. What 0.1.0 stored has only the sentence. @public */
export interface NextStep {
  next: string;
  step?: z.infer<typeof stepSchema>;
  /** Set if the step was built from a `Party`. */
  actor?: Actor;
}

/** @public */
export function nextStep(who: string | Party, action: string): NextStep {
  return typeof who === 'string'
    ? { next: `${who}: ${action}`, step: { who, action } }
    : { ...nextStep(who.label, action), actor: who.actor };
}

/** Picks the next step's fields from a finding or an error. @public */
export const nextStepOf = ({ next, step }: NextStep): NextStep => ({
  next,
  step,
});
