import type { Delivery } from 'backstage-plugin-api-readiness-common/internal';
import type { Mapping } from '../../util/json/values';
import type { Deliverer, Link, Mark } from '../../model/deliverers';
import type { GroupKind } from '../../model/kinds';
import type { Resource } from '../../model/observation';

/** The ways in which a part of an object may be kept. */
export interface Keep {
  /** Redacted, and cut to length. */
  text(value: unknown): string | undefined;
  time(value: unknown): string | undefined;
  /** The keys of those that are packages or definitions. */
  keys(objects: Link[]): string[];
}

/** A GitOps tool: a way to bring what is in Git to an estate. */
export interface DeliveryTool {
  name: string;
  /** Those that apply objects, and those that they read from. */
  kinds: GroupKind[];
  /** Which of its objects the labels and annotations of an applied object name, the likeliest first. */
  marksOn(metadata: Mapping, object: Resource): Mark[];
  /** Cuts an object of one of its kinds down to what says how it is getting on. */
  read(object: Mapping, resource: Resource, keep: Keep): Deliverer;
  /** The command that resumes or syncs an object in this state, if there is one. */
  command(state: Delivery['state'], object: Link): string | undefined;
}
