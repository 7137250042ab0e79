import { z } from 'zod';

/** Goes beside an API's `kind`. It is for showing, and is never part of a key or a hash. */
export const apiLabelSchema = z
  .string()
  .optional()
  .describe(
    'What to call the API, such as `Bucket (s3.example.org)`. Only where another API has the same kind',
  );
