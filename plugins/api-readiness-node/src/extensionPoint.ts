import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type {
  Cause,
  ReadinessCheck,
  RecordSource,
  VendorObserver,
} from 'api-readiness-engine';

/** Each method throws if its argument is malformed, or was already added. @public */
export interface ApiReadinessExtensionPoint {
  /** Adds a check that reports findings on APIs. It runs after the built-in checks. */
  addCheck(check: ReadinessCheck): void;
  /** Adds known causes of errors. They are tried in order, before the built-in ones. */
  addCauses(causes: readonly Cause[]): void;
  /** Adds an observer that puts a vendor's health reports into instances' trees. */
  addVendorObserver(observer: VendorObserver): void;
  /** Adds a source of records, such as an issue tracker. */
  addRecordSource(source: RecordSource): void;
}

/** @public */
export const apiReadinessExtensionPoint =
  createExtensionPoint<ApiReadinessExtensionPoint>({
    id: 'api-readiness.extensions',
  });
