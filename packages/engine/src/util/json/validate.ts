import type { z } from 'zod';

/**
 * Reads a value that a module's code gave us.
 *
 * @throws Error that names `subject`, the first wrong field, and what is wrong with it.
 */
export function validate<T>(
  schema: z.ZodType<T>,
  value: unknown,
  subject: string,
): T {
  if (value instanceof Promise) {
    // Nobody else awaits it, and an unhandled rejection would end the process.
    value.catch(() => {});
    throw new Error(`${subject} must not be a promise.`);
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const where = path.length > 0 ? ` at ${path.join('.')}` : '';
  throw new Error(`${subject} is not valid${where}. ${message}.`);
}
