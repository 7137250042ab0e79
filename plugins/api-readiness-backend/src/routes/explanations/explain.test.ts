import {
  DATABASE_API,
  GATEWAY,
  plantedKey,
  REFUSAL,
} from 'api-readiness-test-support';
import {
  apiReadinessDetailsReadPermission,
  diagnosisSchema,
  MAX_MESSAGE_LENGTH,
} from 'backstage-plugin-api-readiness-common/internal';
import { DEMO, startPlugin } from '../../__testUtils__/backend';
import {
  apiReadinessConditions as when,
  createApiReadinessConditionalDecision,
} from '../../permissions/rules';

const DENIAL = `securitypolicies.${GATEWAY} "login" is forbidden: User "system:serviceaccount:edge:policy-sync" cannot update resource "securitypolicies/status" in API group "${GATEWAY}" in the namespace "checkout"`;

describe('explaining', () => {
  let plugin;
  const explain = body => plugin.call('post', '/explain').send(body);

  beforeEach(async () => {
    plugin = await startPlugin(DEMO);
    await plugin.sync();
  });
  afterEach(() => plugin.backend.stop());

  it('asks the chosen estate, for those who may read its details', async () => {
    const checkOn = async estate =>
      (await explain({ message: DENIAL, estate }).expect(200)).body.estateCheck;
    expect([await checkOn('prod-eu'), await checkOn('staging')]).toMatchObject([
      {
        stillDenied: true,
        source: 'rbac',
        nearMisses: [expect.stringContaining('subresource')],
      },
      { stillDenied: false },
    ]);
    expect(await checkOn('prod-us')).not.toHaveProperty('stillDenied');
    plugin.policy['api-readiness.details.read'] = { result: 'DENY' };
    const { body } = await explain({ message: DENIAL, estate: 'prod-eu' });
    expect(body).toEqual({
      ...(await explain({ message: DENIAL }).expect(200)).body,
      estateCheck: {
        estate: 'prod-eu',
        summary: expect.stringContaining('Not checked'),
        nearMisses: [],
      },
    });
  });

  it.each([
    [when.inEstate({ estates: ['prod-eu'] }), true],
    [when.inNamespace({ namespaces: ['checkout'] }), undefined],
    [{ not: when.inNamespace({ namespaces: ['payments'] }) }, undefined],
  ])(
    'needs a rule for the whole estate: %j learns %s',
    async (conditions, stillDenied) => {
      plugin.policy['api-readiness.details.read'] =
        createApiReadinessConditionalDecision(
          apiReadinessDetailsReadPermission,
          conditions,
        );
      const answer = await explain({ message: DENIAL, estate: 'prod-eu' });
      expect(answer.body.estateCheck.stillDenied).toBe(stillDenied);
    },
  );

  it('lets a known defect overrule the message, and repeats no secret', async () => {
    const key = plantedKey();
    const { body } = await explain({
      message: JSON.stringify({ error: `${REFUSAL} ${key.pem}` }),
    }).expect(200);
    expect([
      diagnosisSchema.parse(body).defect,
      body.rbacWillNotFix,
      key.isIn(JSON.stringify(body)),
    ]).toEqual(['key-by-reference', true, false]);
  });

  it('keeps a password out of the note', async () => {
    const { body } = await explain({
      message:
        'host=db password=hunter22: FATAL: password authentication failed for user "app"',
    });
    expect([body.authority, body.note.includes('hunter22')]).toEqual([
      'postgresql',
      false,
    ]);
  });

  it('refuses what is empty or too long', async () => {
    for (const message of [' ', 'x'.repeat(MAX_MESSAGE_LENGTH + 1), 7])
      await explain({ message }).expect(400);
    await explain({ message: DENIAL, estate: 'none' }).expect(404);
  });

  it("runs by itself on a failing instance's error", async () => {
    const { items } = await plugin.get(
      `/instances?api=${DATABASE_API}&estate=prod-us&state=failing`,
    );
    expect(items.map(({ diagnosis }) => diagnosis?.authority)).toEqual([
      'none',
      'aws-iam',
    ]);
    expect(items[1].diagnosis.note).toContain('**Estate:** `prod-us`');
  });

  it("shows who can read a key in the narrowing's review, behind details.read", async () => {
    const review = async () =>
      JSON.stringify(
        (await plugin.get('/reviews?id=narrowing:key-in-composed-connection'))
          .items[0].exposure,
      );
    expect(await review()).toContain('Group contractors');
    plugin.policy['api-readiness.details.read'] = { result: 'DENY' };
    expect([(await review()).includes('contractors'), await review()]).toEqual([
      false,
      expect.stringContaining('detailsWithheld'),
    ]);
  });
});
