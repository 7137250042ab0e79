import { z } from 'zod';

/** @public */
export const stepSchema = z
  .object({ who: z.string(), action: z.string() })
  .describe('The parts of `next`');

/** Who does what, as a sentence and as data. What 0.1.0 stored has only the sentence. @public */
export interface NextStep {
  next: string;
  step?: z.infer<typeof stepSchema>;
}

/** @public */
export const nextStep = (who: string, action: string): NextStep => ({
  next: `${who}: ${action}`,
  step: { who, action },
});

/** The next step of a finding or an error, alone. @public */
export const nextStepOf = ({ next, step }: NextStep): NextStep => ({
  next,
  step,
});
