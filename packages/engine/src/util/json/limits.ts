// Limits that every reader of YAML and JSON applies. See docs/reference/limits.md.

export {
  MAX_DEPTH,
  MAX_EXPANSION,
  TOO_DEEP,
  TOO_EXPANDED,
  weightOf,
} from 'backstage-plugin-api-readiness-common/internal';

/** In one object of a snapshot, or in a list that cannot be split. */
export const MAX_VALUES = 2_000_000;
export const TOO_MANY_VALUES =
  'One object is over the limit of 2,000,000 values';

/** The input exceeds a limit, though it may be well formed. */
export class LimitError extends Error {}
