import {
  describeChange,
  labelOfApi,
  type Api,
  type Incident,
} from 'backstage-plugin-api-readiness-common/internal';

/** One incident: a headline, and the lines beneath it. */
export function describeIncident(
  { estate, apis, instances, since, cause, next, suspects = [] }: Incident,
  allApis: Api[],
): [string, ...string[]] {
  const kinds = allApis.filter(({ id }) => apis.includes(id)).map(labelOfApi);
  return [
    instances > 0
      ? `Incident on ${estate}: ${instances} instances of ${kinds.join(', ')} are failing`
      : `Incident on ${estate}: requests for ${kinds.join(', ')} are blocked`,
    since ? `${cause} Since ${since}.` : cause,
    ...suspects.map(change => `Just before: ${describeChange(change)}.`),
    `Next: ${next}`,
  ];
}
