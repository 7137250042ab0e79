import type { Check } from '../types';
import { defectInRequest } from './defectInRequest';
import { defectObserved } from './defectObserved';
import { defectUnfixed } from './defectUnfixed';
import { hiddenFailure } from './hiddenFailure';
import { instancesFailing } from './instancesFailing';
import { markedUnusable } from './markedUnusable';
import { notEstablished } from './notEstablished';
import { packageUnavailable } from './packageUnavailable';
import { pinDrift, pinUnverifiable } from './pins';
import { retryLoop } from './retryLoop';
import { schemaDrift } from './schemaDrift';
import { partlyUnreadable } from './unreadable';

/** Among findings with the same effect, the earlier check's gives the verdict's reason. */
export const CHECKS: Check[] = [
  markedUnusable,
  notEstablished,
  packageUnavailable,
  defectUnfixed,
  defectObserved,
  instancesFailing,
  partlyUnreadable,
  hiddenFailure,
  retryLoop,
  defectInRequest,
  pinDrift,
  pinUnverifiable,
  schemaDrift,
];
