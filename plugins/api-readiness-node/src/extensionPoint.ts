import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type {
  Cause,
  ReadinessCheck,
  RecordSource,
  VendorObserver,
} from 'api-readiness-engine';

/** Each method throws if what it is given is malformed, or was added before. @public */
export interface ApiReadinessExtensionPoint {
  /** Adds findings to APIs. It runs after the built-in checks. */
  addCheck(check: ReadinessCheck): void;
  /** Adds known reasons for errors. They are tried in order, before the built-in ones. */
  addCauses(causes: readonly Cause[]): void;
  /** Adds a vendor's own health to instances' trees. */
  addVendorObserver(observer: VendorObserver): void;
  /** Adds a tracker's issues to the records. */
  addRecordSource(source: RecordSource): void;
}

/** @public */
export const apiReadinessExtensionPoint =
  createExtensionPoint<ApiReadinessExtensionPoint>({
    id: 'api-readiness.extensions',
  });
