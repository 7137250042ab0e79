import { installed, withCrds } from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import {
  bucket,
  BUCKET,
  filesWith,
  LEDGER,
  POLICY,
  read,
} from '../../__testUtils__/ledger';
import { cautionReasons } from '../../requests/cautions';
import { draftRegister } from '../draftRegister';
import { readIssue } from '../records/readIssue';

const cautionsIn = async (body: string, options = {}) =>
  (
    await read('Ledger requests fail in Night Batch', body, options)
  ).apis.flatMap(({ kind, knowledge }) =>
    (knowledge.cautions ?? []).map(({ field, value }) =>
      [kind, field, value].filter(Boolean).join(' '),
    ),
  );

describe('cautions', () => {
  const HOLD = 'Do not apply a ledger request until the pin moves.';

  it.each([
    [HOLD, [LEDGER]],
    ['Do not apply a Night Batch claim to either estate.', [LEDGER]],
    ["It loops, so please don't use this API.", [LEDGER]],
    ['Do not create new ledgers until we know why.', [LEDGER]],
    ['Do not create any new instances for now.', [LEDGER]],
    [`Nobody should request ${POLICY} or \`Bucket\` yet.`, [POLICY, BUCKET]],
    [`${LEDGER} must not be used on prod.`, [LEDGER]],
    [`${POLICY} is broken. Do not use it until Monday.`, [POLICY]],
    [`> [!WARNING]\n> ${HOLD}`, [LEDGER]],
    [`${HOLD}\n\nThe pin has moved, but no estate runs it.`, [LEDGER]],
    [`${HOLD}\n\n${POLICY} is now safe to use.`, [LEDGER]],
    ...[
      'Never set spec.audit.mode until this is fixed.',
      'Until this is fixed never configure `audit.mode`.',
      'Leave `spec.audit.mode` unset until Monday.',
      `Never set \`${LEDGER}.spec.audit.mode\` until this is fixed.`,
    ].map(body => [body, [`${LEDGER} spec.audit.mode`]] as [string, string[]]),
    [
      'Never set `secure.token` until this is fixed.',
      [`${LEDGER} secure.token`],
    ],
    ['Never set `retentionDays` above 30.', [`${LEDGER} spec.retentionDays`]],
    [
      '`spec.audit.mode` must not be set to `full`.',
      [`${LEDGER} spec.audit.mode full`],
    ],
    [
      'Do not use `audit.mode: full`, which hangs.',
      [`${LEDGER} spec.audit.mode full`],
    ],
    [
      'Do not enable versioning on a `Bucket`.',
      [`${BUCKET} spec.versioning.enabled true`],
    ],
    [
      'Do not request a `Bucket` with `lifecycleRules`.',
      [`${BUCKET} spec.lifecycleRules`],
    ],
  ])('"%s" is one, on %j', async (body, targets) => {
    expect(await cautionsIn(body)).toEqual(targets);
  });

  it.each([
    `Do not use kubectl to edit a ${LEDGER}.`,
    `Do not use the ${LEDGER} name in logs.`,
    `Do not create pull requests until Monday.`,
    'Never set `secure.token` in a test.',
    'Keep the change small until this is fixed.',
    'Do not create a persistent volume claim.',
    'Do not use the vendor API before login.',
    'Do not create a ledger for each call.',
    'Do not set `region` on the ProviderConfig.',
    `Tenants who do not use ${LEDGER} are fine.`,
    `We do not use ${LEDGER} here.`,
    `The function must not create a ${LEDGER}.`,
    `The old note said: ${HOLD}`,
    `It had "Beware. ${HOLD}" at the top.`,
    `> ${HOLD}`,
    `~~${HOLD}~~`,
    `\`\`\`\n${HOLD}\n\`\`\``,
    `- [ ] ${HOLD}`,
    `## Considered options\n\n- ${HOLD}`,
    `${HOLD}\n\n2026-09-20 The pin has moved.`,
    `${HOLD}\n\nThis no longer applies.`,
  ])('"%s" is none', async body => {
    expect(await cautionsIn(body)).toEqual([]);
  });

  const defect = (effect: string) =>
    `defects: [{ id: d, title: D, apis: [${LEDGER}], record: T-1, effect: ${effect} }]`;
  it.each([
    [{ front: 'status: Done' }, []],
    [{ register: 'cautions: [{ record: T-1, settled: true }]' }, []],
    [
      {
        register:
          'cautions: [{ record: T-1, quote: PIN moves, settled: true }]',
      },
      [],
    ],
    [
      {
        register: 'cautions: [{ record: T-1, quote: another, settled: true }]',
      },
      [LEDGER],
    ],
    [{ register: defect('blocks') }, []],
    [{ register: defect('notice') }, [LEDGER]],
  ])('with %j, leaves %j', async (options, targets) => {
    expect(await cautionsIn(HOLD, options)).toEqual(targets);
  });

  it.each([
    ['Done', []],
    ['To Do', [LEDGER]],
  ])('that wait for a task that is %s leave %j', async (status, targets) => {
    const more = {
      'backlog/tasks/t-2 - y.md': `---\nid: T-2\nstatus: ${status}\n---\n`,
    };
    expect(
      await cautionsIn(`Do not use ${LEDGER} until T-2 is done.`, { more }),
    ).toEqual(targets);
  });

  it.each([true, false])('are read from an issue if it is open: %s', isOpen => {
    const issue = {
      project: 'a/b',
      number: 1,
      title: 'X',
      body: HOLD,
      isOpen,
      labels: [],
    };
    expect(readIssue(issue, 'issues').cautions).toHaveLength(Number(isOpen));
  });

  it.each([
    [{}, []],
    [{ lifecycleRules: [{ tier: 'hot' }] }, []],
    [
      { lifecycleRules: [{ tier: 'hot' }, { tier: 'cold' }] },
      ['spec.lifecycleRules[1].tier'],
    ],
  ])('about a field warn the request %j at %j', async (spec, paths) => {
    const { apis } = await read(
      'X',
      'Do not set `spec.lifecycleRules[].tier` to `cold`.',
    );
    expect(cautionReasons(apis[2], { spec }).map(({ path }) => path)).toEqual(
      paths,
    );
  });

  it('change the reason and the next step, and not the verdict', async () => {
    const files = filesWith('X', 'Do not request a `Bucket` yet.');
    const { cell } = await judge(withCrds(bucket.map(installed)), { files });
    expect(cell(BUCKET)).toMatchObject({
      verdict: 'unproven',
      reason: 'T-1 warns against using it, and it has no instance here.',
      next: expect.stringContaining('resolve T-1'),
    });
  });

  it('are drafted with the guessed links, as a register that reads back', async () => {
    const more = {
      'backlog/archive/tasks/t-1 - old.md': '---\nid: T-1\n---\n',
    };
    const given = ['Fix: the ledger request # now', HOLD] as const;
    const { yaml } = draftRegister(await read(...given, { more }));
    const { apis, problems } = await read(...given, { more, register: yaml });
    expect(problems).toEqual([]);
    expect(apis[0].knowledge).toMatchObject({
      cautions: [{ text: HOLD }],
      records: [{ reason: 'The register links it.' }],
    });
    const settled = yaml.replace('settled: false', 'settled: true');
    expect(await cautionsIn(HOLD, { more, register: settled })).toEqual([]);
  });
});
