import { FRAMEWORKS } from '../ecosystems';
import { withoutUrlCredentials } from '../ecosystems/delivery/origins';
import { DELIVERY_TOOLS, toolOf } from '../ecosystems/delivery/tools';
import type { Keep } from '../ecosystems/delivery/types';
import { projectText, projectTime } from '../ecosystems/health/projectStatus';
import { objectKey } from '../model/EstateView';
import { groupKindOf, kindKey } from '../model/kinds';
import type { Resource } from '../model/observation';
import { asMapping, mapStrings, type Mapping } from '../util/json/values';

const FOLLOWED = new Set(FRAMEWORKS.flatMap(({ kinds }) => kinds).map(kindKey));

/** Removes credentials from the repository URLs that a GitOps tool quotes in its status and events. */
export function withoutQuotedCredentials(object: Mapping): Mapping {
  const about = asMapping(object.involvedObject ?? object.regarding ?? object);
  if (!toolOf(groupKindOf(about))) return object;
  const { status, message, note } = object;
  return {
    ...object,
    ...mapStrings({ status, message, note }, withoutUrlCredentials),
  };
}

const KEEP: Keep = {
  text: projectText,
  time: projectTime,
  keys: objects =>
    objects.filter(item => FOLLOWED.has(kindKey(item))).map(objectKey),
};

/** Adds a GitOps object's status, and the labels and annotations that say which GitOps object applies this resource. */
export function addDelivery(object: Mapping, resource: Resource): void {
  const tool = toolOf(resource);
  if (tool) resource.deliverer = tool.read(object, resource, KEEP);
  const marks = DELIVERY_TOOLS.flatMap(({ marksOn }) =>
    marksOn(asMapping(object.metadata), resource),
  );
  if (marks.length > 0) resource.marks = marks;
}
