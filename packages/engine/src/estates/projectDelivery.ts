import { withoutUrlCredentials } from '../ecosystems/delivery/origins';
import { DELIVERY_TOOLS, toolOf } from '../ecosystems/delivery/tools';
import type { Keep } from '../ecosystems/delivery/types';
import { FRAMEWORKS } from '../ecosystems';
import { asMapping, mapStrings, type Mapping } from '../util/json/values';
import { objectKey } from '../model/EstateView';
import { groupKindOf, kindKey } from '../model/kinds';
import type { Resource } from '../model/observation';
import type { Redactor } from '../util/redaction/redact';
import { projectText, projectTime } from '../ecosystems/health/projectStatus';

const FOLLOWED = new Set(FRAMEWORKS.flatMap(({ kinds }) => kinds).map(kindKey));

/** A GitOps tool quotes its repository's URL in its status and its events. */
export function withoutQuotedCredentials(object: Mapping): Mapping {
  const about = asMapping(object.involvedObject ?? object.regarding ?? object);
  if (!toolOf(groupKindOf(about))) return object;
  const { status, message, note } = object;
  return {
    ...object,
    ...mapStrings({ status, message, note }, withoutUrlCredentials),
  };
}

/** Adds how a GitOps object is getting on, and which of them says it applies this one. Only for their kinds and the frameworks'. */
export function createDeliveryProjector(
  redact: Redactor,
): (object: Mapping, resource: Resource) => void {
  const keep: Keep = {
    text: value => projectText(value, redact),
    time: projectTime,
    keys: objects =>
      objects.filter(item => FOLLOWED.has(kindKey(item))).map(objectKey),
  };
  return (object, resource) => {
    const tool = toolOf(resource);
    if (tool) resource.deliverer = tool.read(object, resource, keep);
    const marks = DELIVERY_TOOLS.flatMap(({ marksOn }) =>
      marksOn(asMapping(object.metadata), resource),
    );
    if (marks.length > 0) resource.marks = mapStrings(marks, redact);
  };
}
