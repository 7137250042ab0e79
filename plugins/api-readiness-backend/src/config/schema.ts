// Every key under `apiReadiness`, with its default. config.d.ts documents the keys, and a test checks that they match.
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { z } from 'zod';
import {
  count,
  duration,
  entityRef,
  flag,
  localPath,
  patterns,
  section,
  text,
  texts,
  webUrl,
} from './fields';

const exactlyOne = (...keys: string[]) =>
  z.refine<Record<string, unknown>>(
    entry => keys.filter(key => entry[key]).length === 1,
    `give exactly one of ${keys.join(', ')}.`,
  );

const repository = section({
  url: webUrl.optional(),
  path: localPath.optional(),
  name: text.optional(),
  exclude: texts.default([]),
  overlays: z.array(section({ estate: text, path: text })).optional(),
  sourceUrl: webUrl.optional(),
}).check(exactlyOne('url', 'path'));

const source = {
  name: text,
  cluster: text.optional(),
  kubeconfig: section({
    path: localPath.optional(),
    context: text.optional(),
  }).optional(),
  inCluster: flag.optional(),
  snapshot: localPath.optional(),
};
const hasOneSource = exactlyOne(
  'cluster',
  'kubeconfig',
  'inCluster',
  'snapshot',
);

const estate = section({
  ...source,
  destinations: texts.optional(),
  dryRun: flag.default(false),
  formerNames: texts.optional(),
  requests: section({
    url: webUrl,
    path: text.default('.'),
    branch: text.optional(),
  }).optional(),
})
  .check(hasOneSource)
  .refine(({ dryRun, snapshot }) => !(dryRun && snapshot), {
    path: ['dryRun'],
    error: 'a dry run needs a live estate, and this is a snapshot.',
  });

const grafanaStack = section({
  url: webUrl.refine(
    url => !/[?#]/.test(url),
    "it must be the stack's base URL, with no query or fragment.",
  ),
  token: text.trim(),
  stackId: count().optional(),
  orgId: count().default(1),
  interval: duration
    .refine(ms => ms >= 10_000, 'it must be at least 10 seconds.')
    .default(60_000),
  estates: texts.optional(),
  namespaces: texts.optional(),
  providerConfigs: texts.optional(),
}).refine(
  ({ url, stackId }) =>
    stackId || !URL.parse(url)?.hostname.endsWith('.grafana.net'),
  { path: ['stackId'], error: 'a Grafana Cloud stack needs its numeric id.' },
);

const issueSource = section({
  url: webUrl,
  labels: texts.min(1, 'give at least one label.'),
  name: text.optional(),
});

// A glob or an upper-case name would match no namespace, and silently leave the intended one open to everyone.
const namespace = text.regex(/^[a-z0-9-]+$/, {
  error: ({ input }) => `"${input}" is not a valid namespace name.`,
});

export const configSchema = section({
  role: z.enum(['both', 'serve', 'watch']).default('both'),
  workers: count(64, 0).optional(),
  repositories: z.array(repository).default([]),
  issues: z.array(issueSource).default([]),
  estates: z.array(estate).default([]),
  hubs: z.array(section(source).check(hasOneSource)).default([]),
  grafana: z.array(grafanaStack).default([]),
  admins: z.array(entityRef).default([]),
  tenants: z
    .array(section({ owner: entityRef, namespaces: z.array(namespace) }))
    .default([]),
  policyOnly: flag.default(false),
  evidence: section({
    retentionDays: count(36_500).default(90),
    maxItems: count(1_000_000).default(10_000),
    mask: patterns.default([]),
  }).prefault({}),
  notifications: section({
    enabled: flag.default(true),
    settle: duration.default(60_000),
    pagePath: text
      .transform(page => page.replace(/\/$/, ''))
      .default(`/${API_READINESS_PLUGIN_ID}`),
  }).prefault({}),
  redact: patterns.default([]),
  confirmRedact: texts.default([]),
  // Backstage's scheduler reads `schedule`, and the catalog module reads `catalog`.
  schedule: z.unknown().optional(),
  catalog: z.unknown().optional(),
});

export type ParsedConfig = z.output<typeof configSchema>;
