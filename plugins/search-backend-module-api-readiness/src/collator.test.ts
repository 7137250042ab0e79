import { mockServices } from '@backstage/backend-test-utils';
import {
  ANNOTATION_API,
  type Api,
  type PlatformRecord,
} from 'backstage-plugin-api-readiness-common/internal';
import { createCollatorFactory } from './collator';

const api = (kind: string, more: Partial<Api> = {}) =>
  ({
    id: `${kind.toLowerCase()}s.example.org`,
    kind,
    title: kind,
    group: 'example.org',
    type: 'xrd',
    packages: [],
    decisions: [{ record: 'ADR-1', recordKey: 'r#1', summary: 'One region.' }],
    ...more,
  }) as Api;

const APIS = [
  api('Bucket', {
    title: 'File store',
    description: 'Keeps files.',
    tags: ['s3'],
  }),
  api('Queue'),
  api('Plumbing', {
    internal: true,
    decisions: [{ record: 'ADR-2', recordKey: 'r#2', summary: 'Hidden.' }],
  }),
];

const factory = createCollatorFactory({
  auth: mockServices.auth(),
  catalog: {
    getEntities: async () => ({
      items: [
        {
          apiVersion: 'backstage.io/v1alpha1',
          kind: 'API',
          metadata: {
            name: 'files',
            namespace: 'platform',
            annotations: { [ANNOTATION_API]: 'buckets.example.org' },
          },
        },
      ],
    }),
  },
  client: {
    listInventoryApis: async query => {
      const items = APIS.filter(
        ({ internal }) => !(internal && query?.internal),
      );
      return { items, total: items.length };
    },
    listRecords: async query => ({
      total: 1,
      items: [
        {
          key: query?.key,
          id: 'ADR-1',
          type: 'decision',
          title: 'Stay in Europe',
          body: 'Latency matters less.',
        } as PlatformRecord,
      ],
    }),
  },
});

describe('the collator', () => {
  it('gives each offered API and each decision once, with its page', async () => {
    expect(await (await factory.getCollator()).toArray()).toEqual([
      {
        title: 'File store (Bucket)',
        text: 'Keeps files.',
        location: '/catalog/platform/api/files',
        keywords: expect.stringContaining('crossplane s3'),
      },
      {
        title: 'ADR-1: Stay in Europe',
        text: 'A decision about Bucket. One region.',
        location: '/catalog/platform/api/files/readiness?record=r%231',
        keywords: 'Latency matters less.',
      },
      expect.objectContaining({
        title: 'Queue',
        location: '/api-readiness?showApi=queues.example.org',
      }),
    ]);
  });

  it('is only for those who may read verdicts', () => {
    expect(factory.visibilityPermission?.name).toBe('api-readiness.read');
  });
});
