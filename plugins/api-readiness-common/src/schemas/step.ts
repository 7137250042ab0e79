import { z } from 'zod';
import type { Actor, Party } from './actor';

/** @public */
export const stepSchema = z
  .object({ who: z.string(), action: z.string() })
  .describe('The parts of `next`');

/** Who does what, as a sentence and as data. What 0.1.0 stored has only the sentence. @public */
export interface NextStep {
  next: string;
  step?: z.infer<typeof stepSchema>;
  /** Set if the step was made for a party. */
  actor?: Actor;
}

/** @public */
export function nextStep(who: string | Party, action: string): NextStep {
  return typeof who === 'string'
    ? { next: `${who}: ${action}`, step: { who, action } }
    : { ...nextStep(who.label, action), actor: who.actor };
}

/** The next step of a finding or an error, alone. @public */
export const nextStepOf = ({ next, step }: NextStep): NextStep => ({
  next,
  step,
});
