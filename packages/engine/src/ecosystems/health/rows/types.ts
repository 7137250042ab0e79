import type { Mapping } from '../../../util/json/values';
import type { Reading } from '../../../model/observation';

/** What the general rules cannot know about some kinds. */
export interface HealthRow {
  /** Each also covers the groups beneath it: `k8s.aws` covers `s3.services.k8s.aws`. */
  groups: string[];
  /** By default, every kind. */
  kinds?: string[];
  /** It works without a status, so it counts by existing until its status says otherwise. */
  isStatusOptional?: boolean;
  /** The conditions that say whether it is ready, in place of the usual ones. */
  readiness?: string[];
  /** Conditions that are an error when True. */
  errorTypes?: string[];
  /** Reasons that are an error, on any condition. */
  errorReasons?: RegExp;
  /** Conditions that say nothing of its health. */
  ignoredTypes?: string[];
  /** Its conditions are a log, of which the last is current. */
  isLog?: boolean;
  /** Reads other fields as the object arrives. Its answer comes before the conditions'. */
  read?(status: Mapping, object: Mapping): Reading | undefined;
  /** The path of another object that it carries, and whose health is its own. */
  wraps?: string[];
}
