import { ConfigReader } from '@backstage/config';
import { readSettings } from './settings';

const read = apiReadiness => readSettings(new ConfigReader({ apiReadiness }));

describe('readSettings', () => {
  it.each([
    [
      {
        estates: [
          { name: 'prod', inCluster: true },
          { name: 'Prod', cluster: 'c' },
        ],
      },
      "'apiReadiness.estates[1].name'",
    ],
    [
      { estates: [{ name: 'prod' }] },
      "'apiReadiness.estates[0]': give exactly one of",
    ],
    [
      { estates: [{ name: 'prod', cluster: 'c', snapshot: 's' }] },
      "'apiReadiness.estates[0]': give exactly one of",
    ],
    [
      { repositories: [{ path: 'p', overlays: [{ estate: 'a', path: 'b' }] }] },
      'No estate is named "a"',
    ],
    [
      { estates: [{ name: 'a', snapshot: 's', formerNames: ['a'] }] },
      '\'apiReadiness.estates[0].formerNames\': "a" is already the name',
    ],
    [{ estates: [{ snapshot: 's' }] }, 'apiReadiness.estates[0].name'],
    [
      { estates: [{ name: 'prod', kubeconfig: { contxt: 'a' } }] },
      '\'apiReadiness.estates[0].kubeconfig.contxt\': unknown key. Did you mean "context"?',
    ],
    [
      { estates: [{ name: 'a', snapshot: 's', dryRun: true }] },
      "'apiReadiness.estates[0].dryRun'",
    ],
    [
      {
        estates: [
          {
            name: 'a',
            cluster: 'c',
            requests: { url: 'https://git.example.org/a/b' },
          },
        ],
      },
      'not the host of a GitHub or GitLab integration',
    ],
    [
      {
        estates: [
          {
            name: 'a',
            cluster: 'c',
            requests: { url: 'https://github.com/a/b/tree/main' },
          },
        ],
      },
      "the repository's root URL",
    ],
    [
      {
        estates: [
          {
            name: 'a',
            cluster: 'c',
            requests: { url: 'https://github.com/a/b', path: 'x/../..' },
          },
        ],
      },
      'must stay inside',
    ],
    [{ estates: [{ nme: 'a', cluster: 'c' }] }, 'Did you mean "name"?'],
    [
      { policyOnly: 'maybe' },
      "'apiReadiness.policyOnly': it must be true or false.",
    ],
    [
      { notifications: { settle: 'soon' } },
      "'apiReadiness.notifications.settle': Invalid duration 'soon'",
    ],
    [{ estate: [] }, 'Did you mean "estates"?'],
    [{ admins: ['group:'] }, "'apiReadiness.admins[0]'"],
    [
      { tenants: [{ owner: 'group:', namespaces: ['a'] }] },
      "'apiReadiness.tenants[0].owner'",
    ],
    [
      { tenants: [{ owner: 'shop', namespaces: ['shop-*'] }] },
      'is not a valid namespace name',
    ],
    [
      { repositories: [{ url: 'git@example.org:a/b.git' }] },
      "'apiReadiness.repositories[0].url'",
    ],
    [
      { repositories: [{ url: 'https://u:p@example.org/a/b' }] },
      'credentials belong in',
    ],
    [
      { repositories: [{ path: '/a' }, { path: '/a' }] },
      "'apiReadiness.repositories[1].name'",
    ],
    [{ redact: ['ok', '('] }, "'apiReadiness.redact[1]'"],
  ])('refuses %j, and names the key', (config, message) => {
    expect(() => read(config)).toThrow(message);
  });

  it('names repositories by their end, and by the whole if that is shared', () => {
    const repositories = [
      { url: 'https://github.com/acme/platform/tree/main/apis' },
      { path: '/a/platform' },
      { path: '/b/platform' },
      { path: '/c/other' },
    ];
    expect(read({ repositories }).repositories.map(({ name }) => name)).toEqual(
      ['acme/platform/apis', '/a/platform', '/b/platform', 'other'],
    );
  });

  it('takes numbers and booleans as text, and null as not set', () => {
    const settings = read({
      policyOnly: 'yes',
      evidence: { maxItems: '50' },
      notifications: { enabled: 0, settle: { minutes: 2 }, pagePath: '/apis/' },
      estates: [
        { name: 'a', cluster: 'c', snapshot: null, inCluster: 'false' },
      ],
    });
    expect(settings).toMatchObject({
      access: { policyOnly: true },
      evidence: { maxItems: 50, retentionDays: 90 },
      notifications: { enabled: false, settle: 120_000, pagePath: '/apis' },
    });
    expect(settings.estates).toEqual([
      { name: 'a', cluster: 'c', dryRun: false, destinations: ['c'] },
    ]);
  });

  it('needs no config at all', () => {
    expect(readSettings(new ConfigReader({}))).toMatchObject({
      repositories: [],
      estates: [],
    });
  });
});

describe('the keys of evidence, notifications and the observer', () => {
  const stack = { url: 'https://grafana.example.org', token: 't' };

  it.each([
    [{ evidence: { maxItems: 0 } }, 'evidence.maxItems'],
    [{ evidence: { mask: ['('] } }, 'evidence.mask[0]'],
    [{ notifications: { setle: '1m' } }, 'notifications.setle'],
    [
      { issues: [{ url: 'https://github.com/acme/platform' }] },
      'issues[0].labels',
    ],
    [
      {
        issues: [
          { url: 'https://git.example.org/acme/platform', labels: ['a'] },
        ],
      },
      'issues[0].url',
    ],
    [
      { grafana: [{ ...stack, url: 'https://acme.grafana.net' }] },
      'grafana[0].stackId',
    ],
    [{ grafana: [{ ...stack, interval: '1s' }] }, 'grafana[0].interval'],
    [{ grafana: [{ ...stack, estates: ['none'] }] }, 'grafana[0].estates'],
  ])('stop start-up on %j', (config, key) => {
    expect(() => read(config)).toThrow(`'apiReadiness.${key}'`);
  });
});
