/**
 * The extension point of API Readiness, for backend modules.
 *
 * @packageDocumentation
 */

export {
  apiReadinessExtensionPoint,
  type ApiReadinessExtensionPoint,
} from './extensionPoint';
export type {
  Cause,
  CheckFinding,
  CheckView,
  InstanceView,
  Issue,
  ObserverView,
  ReadinessCheck,
  RecordSource,
  VendorObserver,
  VendorResource,
} from 'api-readiness-engine';
