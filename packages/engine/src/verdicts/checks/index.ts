import type { Check, RulingCheck } from '../types';
import { commonCause } from './commonCause';
import { composeDenied } from './composeDenied';
import { controllerDown, controllerIdle } from './controllerDown';
import { credentialExposure } from './credentialExposure';
import { defectInRequest } from './defectInRequest';
import { defectObserved } from './defectObserved';
import { defectUnfixed } from './defectUnfixed';
import { deletionStuck } from './deletionStuck';
import { deliveryStuck } from './deliveryStuck';
import { dependencyBlocked } from './dependencyBlocked';
import { healthRuleMissed, healthUnknown } from './health';
import { hiddenFailure } from './hiddenFailure';
import {
  instancesFailing,
  outdatedFailing,
  requestsFailing,
} from './instancesFailing';
import { kindUnserved } from './kindUnserved';
import { markedUnusable } from './markedUnusable';
import { notEstablished } from './notEstablished';
import { packageMisnamed, packageUnavailable } from './packageUnavailable';
import { pinDrift, pinUnverifiable } from './pins';
import { retryLoop } from './retryLoop';
import { schemaDrift, staleCrd } from './schemaDrift';
import { scopeMismatch } from './scopeMismatch';
import {
  finalizersDenied,
  statusNotOffered,
  statusWriteDenied,
} from './statusWrites';
import { partlyUnreadable, unreadRbac } from './unreadable';
import { vendorUnreadable } from './vendorUnreadable';
import { versionDeprecated } from './versionDeprecated';

/** Among findings with the same effect, the earlier check's gives the verdict's reason. */
export const CHECKS: Check[] = [
  markedUnusable,
  controllerDown,
  notEstablished,
  packageUnavailable,
  packageMisnamed,
  kindUnserved,
  scopeMismatch,
  defectUnfixed,
  defectObserved,
  statusWriteDenied,
  composeDenied,
  controllerIdle,
  dependencyBlocked,
  commonCause,
  instancesFailing,
  outdatedFailing,
  requestsFailing,
  partlyUnreadable,
  vendorUnreadable,
  unreadRbac,
  hiddenFailure,
  retryLoop,
  defectInRequest,
  deliveryStuck,
  pinDrift,
  pinUnverifiable,
  schemaDrift,
  staleCrd,
  statusNotOffered,
  healthUnknown,
  healthRuleMissed,
  credentialExposure,
  deletionStuck,
  finalizersDenied,
  versionDeprecated,
];

/** The checks whose effect depends on the register's defects and marks. An action's preview runs these again. */
export const REGISTER_CHECKS: RulingCheck[] = [
  markedUnusable,
  defectUnfixed,
  defectObserved,
  dependencyBlocked,
  commonCause,
  instancesFailing,
];
