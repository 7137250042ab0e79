import { z } from 'zod';

/** Who can take a next step. @public */
export const actorSchema = z.enum(['requester', 'platform', 'vendor']);
/** @public */
export type Actor = z.infer<typeof actorSchema>;
