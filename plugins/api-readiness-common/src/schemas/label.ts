import { z } from 'zod';

/** An API's display name. Never use it in a key or a hash. */
export const apiLabelSchema = z
  .string()
  .optional()
  .describe(
    "The API's display name, such as `Bucket (s3.example.org)`. Only set if another API has the same kind",
  );
