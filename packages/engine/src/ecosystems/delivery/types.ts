import type { Delivery } from 'backstage-plugin-api-readiness-common/internal';
import type { Mapping } from '../../util/json/values';
import type { Deliverer, Link, Mark } from '../../model/deliverers';
import type { GroupKind } from '../../model/kinds';
import type { Resource } from '../../model/observation';

/** Sanitizers for the fields that are kept from a GitOps object. */
export interface Keep {
  /** Redacted, and cut to length. */
  text(value: unknown): string | undefined;
  time(value: unknown): string | undefined;
  /** The keys of the objects that are packages or definitions. Other objects are dropped. */
  keys(objects: Link[]): string[];
}

/** A GitOps tool, such as Flux or Argo CD. */
export interface DeliveryTool {
  name: string;
  /** The tool's kinds that apply objects, and their source kinds. */
  kinds: GroupKind[];
  /** One of `kinds` that applies nothing, and only adds detail. */
  optionalKind?: GroupKind;
  /** The tool's objects that an applied object's labels and annotations refer to, likeliest first. */
  marksOn(metadata: Mapping, object: Resource): Mark[];
  /** Reduces one of the tool's objects to the fields that give its delivery state. */
  read(object: Mapping, resource: Resource, keep: Keep): Deliverer;
  /** The command that gets an object out of this state, if there is one. A prune is limited to `subject`. */
  command(
    state: Delivery['state'],
    object: Link,
    subject?: Link,
  ): string | undefined;
}
