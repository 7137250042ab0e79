import { readDurationFromConfig, type Config } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import { createMask, type Redactor } from 'api-readiness-engine/internal';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { allowKeys, readCount, readPatterns, ROOT } from './reading';

export interface EvidenceSettings {
  retentionDays: number;
  maxItems: number;
  mask: Redactor;
}

export interface NotificationSettings {
  enabled: boolean;
  /** In milliseconds. */
  settle: number;
  pagePath: string;
}

export function readEvidenceSettings(
  config: Config | undefined,
): EvidenceSettings {
  const key = `${ROOT}.evidence`;
  if (config) allowKeys(config, key, ['retentionDays', 'maxItems', 'mask']);
  return {
    retentionDays: readCount(config, key, 'retentionDays', 36_500) ?? 90,
    maxItems: readCount(config, key, 'maxItems', 1_000_000) ?? 10_000,
    mask: createMask(readPatterns(config, key, 'mask')),
  };
}

export function readNotificationSettings(
  config: Config | undefined,
): NotificationSettings {
  const key = `${ROOT}.notifications`;
  if (config) allowKeys(config, key, ['enabled', 'settle', 'pagePath']);
  return {
    enabled: config?.getOptionalBoolean('enabled') ?? true,
    settle: config?.has('settle')
      ? durationToMilliseconds(
          readDurationFromConfig(config, { key: 'settle' }),
        )
      : 60_000,
    pagePath: (
      config?.getOptionalString('pagePath') ?? `/${API_READINESS_PLUGIN_ID}`
    ).replace(/\/$/, ''),
  };
}
