import type { Reading } from '../../../model/observation';
import type { Mapping } from '../../../util/json/values';

/** Overrides of the general health rules, for particular kinds. */
export interface HealthRow {
  /** API groups, with their subgroups: `k8s.aws` covers `s3.services.k8s.aws`. */
  groups: string[];
  /** By default, every kind. */
  kinds?: string[];
  /** The kind works without a status, so an object is healthy if it exists, unless its status says otherwise. */
  isStatusOptional?: boolean;
  /** The condition types that report readiness, in place of the defaults. */
  readiness?: string[];
  /** Conditions that are an error when True. */
  errorTypes?: string[];
  /** Reasons that are an error, on any condition. */
  errorReasons?: RegExp;
  /** Condition types that are unrelated to health. */
  ignoredTypes?: string[];
  /** The conditions are a log, and only the last is current. */
  isLog?: boolean;
  /** Whether the controller has given up on the object, and tries again only once it changes. */
  isTerminal?(condition: Mapping): boolean;
  /** The setting that stops the controller from retrying an object. */
  pause?: string;
  /** Reads other status fields as the object arrives. The result takes precedence over the conditions. */
  read?(status: Mapping, object: Mapping): Reading | undefined;
  /** The path of an embedded object, whose health is used as this object's health. */
  wraps?: string[];
}
