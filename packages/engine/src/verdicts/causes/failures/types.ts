import type { Authority } from 'backstage-plugin-api-readiness-common';
import type { Row } from '../table';

/** A built-in row. It is tried only on an error that is no denial, unless it overrules that denial. */
export interface Failure extends Row {
  /** The authorities whose denials this error can be mistaken for. */
  overrules?: Authority[];
  /** By default `none`, or `network` where that is how it failed. */
  authority?: Authority;
  rollback?: string;
}
