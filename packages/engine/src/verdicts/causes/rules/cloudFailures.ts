import type { Rule } from '../types';
import { ROLLBACK } from './advice';

// These limit how often a call is made, or the size of one object, and no larger quota of the account would help.
const NOT_A_QUOTA = String.raw`(?!(?:Request|Rate|Api|API|Call|Retry|Time|Size|Policy\w{0,20}|\w{0,30}(?:Rate|Size|Length))Limit)`;

/** What a cloud or another vendor says of its own limits and faults. */
export const CLOUD_FAILURES: Rule[] = [
  {
    id: 'quota-exceeded',
    signs: [
      // Google Cloud
      /Quota '(?<quota>[^']{1,128})' exceeded/,
      /[Ii]nsufficient (?:\w{1,20} )?quota to satisfy (?:the )?request: resource "(?<quota>[^"]{1,128})"/,
      /Quota exceeded for quota metric '(?<quota>[^']{1,128})' and limit '(?![^']{0,128}per (?:minute|second))/,
      // Azure
      /exceeding approved (?<quota>[\w .-]{1,80}?) quota/,
      /Insufficient (?:regional )?vcpu quota|ErrCode_InsufficientVCPUQuota/,
      // AWS
      /Cannot exceed quota for (?<quota>\w{1,64}PerAccount)/,
      new RegExp(
        String.raw`\b(?<quota>${NOT_A_QUOTA}[A-Z][A-Za-z]{1,60}(?:Limit|Quota|Count)(?:Exceeded|Reached)(?<!ServiceQuotaExceeded)|TooManyBuckets)(?:Exception|Fault)?\b`,
      ),
      // Any service, without the quota's name
      /(?<!(?:retry|disk) )\b(?:service)?quota ?(?:exceeded(?! for quota metric)|reached)/i,
    ],
    overrules: ['gcp-iam', 'azure-rbac', 'aws-iam'],
    actor: 'platform',
    summary: 'A quota is used up: {quota}.',
    fix: 'Have the quota raised ({quota}), or free some of it.',
    general: {
      summary: 'A quota of the cloud account or service is used up.',
      action: 'Have the quota raised, or free some of it.',
    },
    rollback: ROLLBACK.no,
  },
  {
    id: 'region-missing',
    signs: [
      /\b[a-z][a-z\d-]{1,40}\.\.amazonaws\.com|\bMissingRegion\b|Invalid Configuration: Missing Region|an AWS region is required/,
    ],
    overrules: ['network', 'credential-chain', 'aws-sts'],
    summary: 'No AWS region is set, so the address that was called is wrong.',
    fix: "Set the resource's region.",
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    id: 'capacity-unavailable',
    signs: [
      /\b(?<code>Insufficient(?:DB)?InstanceCapacity|ZONE_RESOURCE_POOL_EXHAUSTED|(?:Zonal)?AllocationFailed)\b/,
    ],
    actor: 'vendor',
    summary: 'The cloud has no capacity of this size there ({code}).',
    fix: 'Wait for capacity, or use another zone or size.',
    general: {
      summary: 'The cloud has no capacity of the size that it needs.',
      action: 'Wait for capacity, or use another zone or size.',
    },
    rollback: ROLLBACK.no,
  },
  {
    id: 'vendor-unavailable',
    signs: [
      /operation error (?<service>[\w ]{1,40}): \w{1,80}, [^:]{0,80}StatusCode: 50[234]\b(?!.{0,300}(?:LimitExceeded|SlowDown|Throttl))/,
      /\b(?<service>googleapi): Error 50[234]\b/,
    ],
    actor: 'vendor',
    summary: "The cloud's API ({service}) answers that it is unavailable.",
    fix: "Look for an outage on the cloud's status page, and report it.",
    general: {
      summary: "The cloud's API answers that it is unavailable.",
      action: "Look for an outage on the cloud's status page, and report it.",
    },
    rollback: ROLLBACK.no,
  },
];
