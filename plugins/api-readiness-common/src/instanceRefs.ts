import type { InstanceRef } from './schemas/instance';
import type { Readiness } from './schemas/verdict';

/** The value of the annotation `api-readiness/instance`. */
export function stringifyInstanceRef({
  estate,
  api,
  namespace,
  name,
}: InstanceRef): string {
  return [estate, api, ...(namespace ? [namespace] : []), name]
    .map(part => part.replace(/[%/]/g, encodeURIComponent))
    .join('/');
}

/** Parses the annotation `api-readiness/instance`. Returns undefined if it is malformed. */
export function parseInstanceRef(text: string): InstanceRef | undefined {
  const parts = text
    .split('/')
    .map(part => part.replace(/%25|%2F/gi, decodeURIComponent));
  if (parts.length < 3 || parts.length > 4 || parts.includes(''))
    return undefined;
  const [estate, api, third, fourth] = parts;
  return fourth === undefined
    ? { estate, api, name: third }
    : { estate, api, namespace: third, name: fourth };
}

/** Whether the API's instances were counted on the estate. If not, an unlisted instance may still exist. */
export function hasCountedInstances(readiness: Readiness | undefined): boolean {
  return Object.keys(readiness?.instances ?? {}).length > 0;
}
