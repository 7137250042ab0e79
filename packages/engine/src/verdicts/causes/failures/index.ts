import { CLOUD_FAILURES } from './cloud';
import { CONTROLLER_FAILURES } from './controllers';
import { OBJECT_FAILURES } from './objects';
import type { Failure } from './types';

/** The first that matches wins, so what stops a controller comes before what it says of one object. */
export const FAILURES: Failure[] = [
  ...CONTROLLER_FAILURES,
  ...CLOUD_FAILURES,
  ...OBJECT_FAILURES,
];
