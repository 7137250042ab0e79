import { redact } from '../../__testUtils__/judge';
import { withEstateCheck } from './checkOnEstate';
import { explain } from './explain';
import { forbidden } from './rules/__testUtils__/messages';

const denied = (type, user = undefined) =>
  forbidden(
    `${type} "jug"`,
    `get resource "${type}" in API group "" in the namespace "kiln"`,
    user,
  );
const AWS =
  'User: arn:aws:iam::444455556666:user/ines is not authorized to perform: s3:GetObject on resource: arn:aws:s3:::pots';
const estateAllowing = (type, name) => ({
  name: 'lab',
  objects: [
    {
      type: 'role',
      name: 'r',
      rules: [
        {
          verbs: ['get'],
          groups: [''],
          resources: [type],
          names: [],
          paths: [],
        },
      ],
    },
    {
      type: 'binding',
      name: 'b',
      role: { kind: 'ClusterRole', name: 'r' },
      subjects: [{ kind: 'ServiceAccount', namespace: 'kiln', name }],
    },
  ],
});

describe('a text with several denials', () => {
  const subjectsOf = text => {
    const first = explain(text, { redact });
    return [first, ...(first.otherDenials ?? [])].map(
      ({ resource, action }) => resource ?? action,
    );
  };

  it.each(['\n', '\r\n', ', ', '\\n', '\nretrying in five seconds\n'])(
    'gives each once, when they are joined by %j',
    separator => {
      const denials = ['pods', 'secrets', 'pods'].map(type => denied(type));
      expect(subjectsOf(denials.join(separator))).toEqual(['pods', 'secrets']);
    },
  );

  it('gives those of other authorities, and keeps their advice apart', () => {
    const text = [denied('pods'), AWS, denied('nodes', 'system:anonymous')];
    expect(subjectsOf(text.join('\n'))).toEqual([
      'pods',
      's3:GetObject',
      'nodes',
    ]);
    expect(explain(text.join('\n'), { redact }).fixManifest).toContain('pods');
  });

  it('takes one that is wrapped, repeated or quoted for one', () => {
    for (const text of [
      ...[10, 25, 45, 70].map(width =>
        denied('pods').replace(new RegExp(`(.{${width},}?) `, 'g'), '$1\n'),
      ),
      `${denied('pods')}\n${denied('pods')}`,
      `admission webhook "w" denied the request: ${denied('pods')}`,
    ])
      expect(explain(text, { redact })).not.toHaveProperty('otherDenials');
  });

  it('stops at 20', () => {
    const many = Array.from({ length: 99 }, (_, n) => denied(`pots${n}`));
    expect(subjectsOf(many.join('\n'))).toHaveLength(20);
  });
});

it('names who refused in words, and keeps the identifier for programs', () => {
  expect(explain(denied('pods'), { redact })).toMatchObject({
    authority: 'kubernetes-rbac',
    note: expect.stringContaining('**Refused by:** Kubernetes RBAC\n'),
  });
});

describe('a denial that is checked on an estate', () => {
  it('gets no role if it is allowed now', async () => {
    const answer = await withEstateCheck(
      explain(`${denied('pods')}\n${denied('secrets')}`, { redact }),
      estateAllowing('pods', 'glazer'),
    );
    expect(answer).not.toHaveProperty('fixManifest');
    expect(answer.note).toContain('**Least fix:** Grant nothing');
    expect(answer.note).not.toContain('get on pods');
    expect(answer.otherDenials[0]).toMatchObject({
      estateCheck: { stillDenied: true },
      fixManifest: expect.stringContaining('secrets'),
    });
  });

  it.each([
    ['provider-helm-0123456789ab', 1],
    ['provider-helm-extra-0123456789ab', 0],
    ['provider-helm-reader', 0],
  ])("knows a provider's earlier account: %s", async (bound, count) => {
    const caller = 'system:serviceaccount:kiln:provider-helm-ba9876543210';
    const { estateCheck } = await withEstateCheck(
      explain(denied('pods', caller), { redact }),
      estateAllowing('pods', bound),
    );
    expect(estateCheck.nearMisses).toEqual(
      Array(count).fill(expect.stringContaining('earlier revision')),
    );
  });
});
