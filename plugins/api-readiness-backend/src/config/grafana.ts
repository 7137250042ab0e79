import { readDurationFromConfig, type Config } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import {
  didYouMean,
  type ObservedStack,
  type Redactor,
} from 'api-readiness-engine/internal';
import { allowKeys, invalid, readCount, readUrl } from './reading';

const MIN_INTERVAL = 10_000;

export function readGrafanaStack(
  config: Config,
  key: string,
  estateNames: string[],
  redact: Redactor,
): ObservedStack {
  allowKeys(config, key, [
    'url',
    'token',
    'stackId',
    'orgId',
    'interval',
    'estates',
    'namespaces',
    'providerConfigs',
  ]);
  const url = readUrl(config, key, 'url');
  if (/[?#]/.test(url))
    throw invalid(`${key}.url`, "it must be the stack's own address.");
  const [stackId, orgId = 1] = ['stackId', 'orgId'].map(name =>
    readCount(config, key, name, Number.MAX_SAFE_INTEGER),
  );
  if (!stackId && new URL(url).hostname.endsWith('.grafana.net'))
    throw invalid(
      `${key}.stackId`,
      'a Grafana Cloud stack needs its numeric id.',
    );
  const interval = config.has('interval')
    ? durationToMilliseconds(
        readDurationFromConfig(config, { key: 'interval' }),
      )
    : 60_000;
  if (interval < MIN_INTERVAL)
    throw invalid(
      `${key}.interval`,
      `it must be at least ${MIN_INTERVAL / 1000} seconds.`,
    );
  const estates = config.getOptionalStringArray('estates');
  const unknown = estates?.find(name => !estateNames.includes(name));
  if (unknown)
    throw invalid(
      `${key}.estates`,
      `no estate is named "${unknown}".${didYouMean(unknown, estateNames)}`,
    );
  const ofOrganisation = orgId === 1 ? 'default' : `org-${orgId}`;
  return {
    url,
    token: config.getString('token').trim(),
    namespace: stackId ? `stacks-${stackId}` : ofOrganisation,
    interval,
    redact,
    estates,
    namespaces: config.getOptionalStringArray('namespaces'),
    providerConfigs: config.getOptionalStringArray('providerConfigs'),
  };
}
