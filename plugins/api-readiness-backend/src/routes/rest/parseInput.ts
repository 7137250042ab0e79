import { InputError } from '@backstage/errors';
import type { z } from 'zod';

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input);
  if (error)
    throw new InputError(
      error.issues
        .map(({ path, message }) => `${path.join('.')}: ${message}`)
        .join('; '),
    );
  return data;
}
