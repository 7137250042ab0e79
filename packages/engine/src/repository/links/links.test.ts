import { compose, installed, object } from 'api-readiness-test-support';
import { xrd } from '../../__testUtils__/definitions';
import { judge, platformOf } from '../../__testUtils__/judge';
import {
  bucket,
  BUCKET,
  filesWith,
  LEDGER,
  POLICY,
  read,
} from '../../__testUtils__/ledger';

const linksIn = async (...given: Parameters<typeof filesWith>) =>
  (await read(...given)).apis.flatMap(({ kind, knowledge }) =>
    knowledge.records.map(({ relation }) => `${relation} ${kind}`),
  );

describe('links from words', () => {
  it.each([
    ['X', 'Add an expiry to the ledger request.', [`about ${LEDGER}`]],
    ['Tidy ledger-requests', '', [`about ${LEDGER}`]],
    ['X', 'The bucket claim hangs.', [`about ${BUCKET}`]],
    ['Widen vault access', '', [`about ${POLICY}`]],
    ['X', 'Cap `retentionDays`.', [`about ${LEDGER}`]],
    ['X', 'Default spec.audit.mode to off.', [`about ${LEDGER}`]],
    ['Cap the retention days', '', [`about ${LEDGER}`]],
    ['X', 'Its SubnetGroup is never deleted.', [`about ${LEDGER}`]],
    ['X', 'Its SubnetGroups leak.', [`about ${LEDGER}`]],
    ['X', 'SubnetGroup.spec.forProvider.tags drifts.', [`about ${LEDGER}`]],
    ['X', 'Its `subnetGroupRef` is empty.', [`about ${LEDGER}`]],
    ['X', 'The Bucket CRD grows.', [`about ${BUCKET}`]],
    ['X', 'Each run makes a **Bucket** CR.', [`about ${BUCKET}`]],
    ['X', 'Bucket custom resources pile up.', [`about ${BUCKET}`]],
    ['X', 'Bucket creation is slow.', []],
    ['X', 'The Double Entry claim hangs.', [`related ${LEDGER}`]],
    ['X', 'It resembles a ledger request.', [`related ${LEDGER}`]],
    ['Add a billing API', 'Copy the ledger request.', [`related ${LEDGER}`]],
    ['X', 'It cannot be inferred from a ledger request.', []],
    ['Rotate the access policy of Acme Cloud', '', []],
    [
      'Empty the bucket',
      'The ledger has a `displayName` and a StatefulSet.',
      [],
    ],
    ['X', 'Any ledger API would do.', []],
    ['X', 'Check `spec.region`.', []],
    ['X', '```\nretentionDays: 3\n```', []],
    ['Bump the linter', 'It touches the ledger request.', []],
    ['chore: reformat', `It touches ${LEDGER}.`, [`related ${LEDGER}`]],
  ])('"%s" that says "%s" is %j', async (title, body, links) => {
    expect(await linksIn(title, body)).toEqual(links);
  });

  it.each([
    ['The ReplicationRule is never ready.', ['about']],
    ['The Mirror MR is never ready.', ['about']],
    ['Mirror the images.', []],
  ])('knows from the estate what is composed: "%s"', async (body, links) => {
    const children = ['ReplicationRule', 'Mirror'].map(kind => [
      object('s3.example.org/v1', kind, 'team/x'),
    ]);
    const root = object('acme.example.org/v1', BUCKET, 'team/b');
    const { api } = await judge(
      [installed(bucket[0]), ...compose(root, children)],
      { files: filesWith('X', body) },
    );
    expect(api(BUCKET).records.map(({ relation }) => relation)).toEqual(links);
  });

  it('takes an everyday phrase in the plural for no name', async () => {
    const { apis } = await platformOf({
      ...filesWith('X', 'Often the users request more.'),
      'user.yaml': xrd('DatabaseUser', 'acme.io'),
    });
    expect(apis.flatMap(api => api.knowledge.records)).toEqual([]);
  });

  it('says why', async () => {
    const { apis } = await read('X', 'Add an expiry to the ledger\nrequest.');
    expect(apis[0].knowledge.records).toMatchObject([
      { guessed: true, reason: 'It says “ledger request”.' },
    ]);
  });

  it('lets the register add and remove one', async () => {
    const register = `links: [{ record: T-1, api: Bucket }, { record: t-1, api: ${LEDGER}, linked: false }]`;
    expect(
      await linksIn('Fix the ledger request', `Do not apply a ${LEDGER}.`, {
        register,
      }),
    ).toEqual([`about ${BUCKET}`]);
  });

  it('reports entries that match nothing, and keeps the register', async () => {
    const register =
      'links: [{ record: T-1, api: Buckit }]\ncautions: [{ record: T-1, quote: gone, settled: true }]';
    const { problems, registerMistakes } = await read('X', '', { register });
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('Did you mean "Bucket"?'),
      expect.stringContaining('No caution in T-1'),
    ]);
    expect(registerMistakes).toEqual([]);
  });

  it.each([
    ['vendor-defect', ['It loses writes.']],
    ['type: Upstream Bug', ['It loses writes.']],
    ['bug', []],
  ])('takes the label %s for the defects %j', async (label, quotes) => {
    const { apis } = await read(LEDGER, 'It loses writes. Often.', {
      front: `labels: ['${label}']`,
    });
    expect(apis[0].knowledge.defects.map(({ quote }) => quote)).toEqual(quotes);
  });

  it.each([
    'AGENTS.md',
    'docs/adr/CLAUDE.md',
    '.claude/skills/log-decisions/usage.md',
  ])('takes %s for no decision record', async path => {
    const guide =
      '# Guide\n\nStatus: accepted\n\n## Context\n\nx\n\n## Decision\n\ny';
    expect((await platformOf({ [path]: guide })).records).toEqual([]);
  });
});
