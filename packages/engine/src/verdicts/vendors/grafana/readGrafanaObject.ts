import { projectText } from '../../../ecosystems/health/projectStatus';
import {
  asList,
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  unique,
  type Mapping,
} from '../../../util/json/values';
import type { VendorReport } from '../../trees/vendor';

/** The fields that are kept of a connection or a repository. */
export interface GrafanaObject extends Pick<VendorReport, 'state' | 'message'> {
  facts: string[];
  intervalSeconds?: number;
  /** The last sync that was seen to end. Grafana forgets it while the next one runs. */
  lastSync?: { state: string; message?: string };
}

/** Grafana's times are Unix milliseconds, and zero means none. */
function timeOf(value: unknown): Date | undefined {
  const time = new Date(Number(value));
  return time.getTime() > 0 ? time : undefined;
}

const UNDER_WAY = ['pending', 'working'];
const ENDED = ['success', 'warning', 'error'];

export function readGrafanaObject(
  object: Mapping,
  hideToken: (text: string) => string,
  now: number,
  before?: GrafanaObject,
): GrafanaObject {
  const joinWords = (words: unknown[]) =>
    projectText(
      hideToken(unique(words.flatMap(text => asString(text) ?? [])).join('\n')),
    );
  const status = asMapping(object.status);
  const [health, sync] = [asMapping(status.health), asMapping(status.sync)];
  const expiry = timeOf(at(status, 'token', 'expiration'));
  const hasExpired = expiry !== undefined && expiry.getTime() <= now;
  const isBehind =
    (asNumber(status.observedGeneration) ?? Infinity) <
    (asNumber(at(object, 'metadata', 'generation')) ?? 0);
  const isHealthy = health.healthy === true;
  const isUnderWay = UNDER_WAY.some(state => state === sync.state);
  const ended = ENDED.find(state => state === sync.state);
  const ownSync = ended
    ? { state: ended, message: joinWords(asList(sync.message)) }
    : undefined;
  const lastSync = isUnderWay ? before?.lastSync : ownSync;
  const words = [
    ...asList(health.message),
    health.error,
    lastSync?.message,
    ...asMappings(status.fieldErrors).map(error => error.detail),
  ];
  const isUnhealthy =
    !isHealthy &&
    (timeOf(health.checked) !== undefined || asList(health.message).length > 0);
  const isSyncing = at(object, 'spec', 'sync', 'enabled') !== false;
  const syncState = lastSync?.state;
  const isUnreported = isSyncing && isUnderWay && !lastSync;

  let state: GrafanaObject['state'] =
    isHealthy && !isBehind ? 'ready' : 'not-ready';
  if (state === 'ready' && isUnreported) state = 'unknown';
  if (isUnhealthy || hasExpired || (isSyncing && syncState === 'error'))
    state = 'error';
  const facts = [
    isHealthy || isUnhealthy
      ? `Grafana calls it ${isHealthy ? 'healthy' : 'unhealthy'}`
      : 'Grafana has not checked it yet',
    isBehind && 'its status is of an older generation',
    expiry &&
      `its token ${hasExpired ? 'expired' : 'expires'} at ${expiry.toISOString()}`,
    isSyncing ? syncState && `last sync: ${syncState}` : 'sync is off',
    isUnreported && 'no sync has been seen to end yet',
  ];
  return {
    state,
    facts: facts.filter(fact => typeof fact === 'string'),
    message:
      state === 'ready' && syncState !== 'warning'
        ? undefined
        : joinWords(words),
    lastSync,
    intervalSeconds: isSyncing
      ? asNumber(at(object, 'spec', 'sync', 'intervalSeconds'))
      : undefined,
  };
}
