// This file imports only types, so that the command can load it without Backstage.
import type {
  Cause,
  ReadinessCheck,
} from 'backstage-plugin-api-readiness-node';

const FIVE_DAYS = 5 * 24 * 60 * 60_000;

const isProduction = (estate: string) => estate.startsWith('prod');

const supplyChain: ReadinessCheck = {
  id: 'supply-chain',
  run: ({ estate, packages }) =>
    packages
      .filter(
        ({ running }) =>
          isProduction(estate) && running && !running.includes('@sha256:'),
      )
      .map(({ name }) => ({
        code: 'no-digest',
        effect: 'notice',
        message: `${name} runs from a tag, and production requires a digest.`,
        step: { who: 'Platform team', action: `pin ${name} by digest.` },
      })),
};

const support: ReadinessCheck = {
  id: 'support',
  run({ estate, now, instances }) {
    if (!isProduction(estate) || !instances) return [];
    const overdue = instances.unhealthy.filter(
      ({ state, cause }) =>
        state === 'failing' &&
        cause?.since &&
        now - Date.parse(cause.since) > FIVE_DAYS,
    );
    if (overdue.length === 0) return [];
    return [
      {
        code: 'overdue',
        effect: 'blocks',
        message:
          'New requests are blocked while an instance has been failing for over five days.',
        step: {
          who: 'Platform team',
          action: 'fix or delete the overdue instances.',
        },
        instances: overdue,
      },
    ];
  },
};

export const checks: ReadinessCheck[] = [supplyChain, support];

export const causes: Cause[] = [
  {
    id: 'example/aws-quota',
    pattern: /operation error (?<service>\w+): .{0,200}QuotaExceeded/,
    actor: 'platform',
    summary: 'The AWS account has used up one of its {service} quotas.',
    action: 'Ask the cloud team to raise the {service} quota.',
  },
];
