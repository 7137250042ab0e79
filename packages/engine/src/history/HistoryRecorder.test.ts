import {
  connection,
  CONNECTION_API,
  creating,
  demoFiles,
  erroring,
  grafanaEstate,
  grafanaFunction,
  NOW,
  ready,
  REFUSAL,
  warningEvent,
} from 'api-readiness-test-support';
import { parse } from 'yaml';
import { judge } from '../__testUtils__/judge';
import { chooseEvictions } from './evidence/evictions';
import {
  createMask,
  draftDefect,
  failureAsMarkdown,
} from './evidence/exportFailure';
import { HistoryRecorder } from './HistoryRecorder';

const timeAt = minute =>
  new Date(NOW.getTime() + minute * 60_000).toISOString();

/** Feeds one estate's states to a recorder, a minute apart, and returns what each step had to store. */
async function recorderFor(...states) {
  const recorder = new HistoryRecorder(
    { name: 'prod', id: 'prod' },
    {
      failures: [],
      spans: [],
      proofs: [],
    },
  );
  const steps = [];
  let previous;
  for (const [minute, objects] of states.entries()) {
    const judged = await judge(objects, {
      previous,
      change: seen => ({ ...seen, observedAt: timeAt(minute) }),
    });
    const removed =
      previous?.instances.filter(
        ({ id }) => !judged.instances.some(other => other.id === id),
      ) ?? [];
    recorder.noteAssessment(
      judged.assessment,
      { changed: judged.instances, removed, transientFailures: [] },
      judged.platform,
      new Date(timeAt(minute)),
    );
    steps.push(recorder.unsaved);
    recorder.markSaved();
    previous = judged;
  }
  return steps;
}
const refused = (message, build = 'old') => [
  ...grafanaEstate(build),
  ...connection('team/git', { child: erroring(message, 0) }),
];

describe('a short error', () => {
  const young = child => [
    ...grafanaEstate(),
    ...connection('team/git', { age: 0, child }),
  ];
  const late = young(erroring('create failed: role "git" does not exist', 0));
  const stored = async (...states) =>
    (await recorderFor(...states)).flatMap(step => step.failures);

  it('leaves no evidence if it clears by itself', async () => {
    expect(await stored(late, young(creating(0)), young(ready(0)))).toEqual([]);
  });

  it('is evidence once it has lasted two minutes, dated from its start', async () => {
    const steps = await recorderFor(late, late, late);
    expect(steps.map(step => step.failures)).toMatchObject([
      [],
      [],
      [{ firstSeen: timeAt(0), ongoing: true }],
    ]);
  });

  it('is evidence if its request is deleted first', async () => {
    expect(await stored(late, grafanaEstate())).toMatchObject([
      { message: expect.stringContaining('does not exist'), ongoing: false },
    ]);
  });
});

describe('evidence', () => {
  it('keeps a failure from its first moment, through retries, until after its object is gone', async () => {
    const later = refused(`${REFUSAL} (request id: b2)`);
    const [first, retry, event, moved, gone] = await recorderFor(
      refused(`${REFUSAL} (request id: a1)`),
      later,
      [
        ...later,
        {
          ...warningEvent(
            later.at(-1),
            'CannotCreate',
            'NotificationState you so',
          ),
          lastTimestamp: timeAt(2),
        },
      ],
      refused(`${REFUSAL} (request id: c3)`, 'pinned'),
      grafanaEstate(),
    );
    expect(
      [first, retry, event, moved].map(step => step.failures.length),
    ).toEqual([1, 1, 1, 1]);

    expect(gone.failures).toMatchObject([
      {
        id: first.failures[0].id,
        message: `${REFUSAL} (request id: a1)`,
        latestMessage: `${REFUSAL} (request id: c3)`,
        place: [
          { kind: 'GrafanaProvisioningConnection' },
          { kind: 'ConnectionV0Alpha1', name: 'git' },
        ],
        warnings: [{ message: 'NotificationState you so' }],
        firstSeen: timeAt(0),
        lastSeen: timeAt(3),
        ongoing: false,
        packages: [
          { image: grafanaFunction('old') },
          { name: 'provider-grafana' },
        ],
        laterPackages: [
          { image: grafanaFunction('pinned') },
          { name: 'provider-grafana' },
        ],
      },
    ]);
  });

  it('takes another error for another failure', async () => {
    const [, { failures }] = await recorderFor(
      refused('403 refused'),
      refused('404 not found'),
    );
    expect(failures.map(({ message, ongoing }) => [message, ongoing])).toEqual([
      ['404 not found', true],
      ['403 refused', false],
    ]);
  });

  it('lets a flood of one error push out its own repeats first', () => {
    const failures = [...'aaaab'].map((groupKey, index) => ({
      id: `${groupKey}${index}`,
      groupKey,
    }));
    expect(chooseEvictions(failures, 3)).toEqual(['a2', 'a3']);
  });

  it('keeps the error of a deletion, and an earlier one only once', async () => {
    const deleting = message =>
      refused(message).map(item =>
        item.kind === 'ConnectionV0Alpha1'
          ? {
              ...item,
              metadata: { ...item.metadata, deletionTimestamp: timeAt(0) },
            }
          : item,
      );
    const steps = await recorderFor(
      refused('cannot create'),
      deleting('cannot create'),
      ...Array(3).fill(deleting('cannot delete')),
    );
    expect(
      steps.map(({ failures }) =>
        failures.filter(({ ongoing }) => ongoing).map(({ message }) => message),
      ),
    ).toEqual([['cannot create'], [], [], [], ['cannot delete']]);
  });

  describe('when it leaves', () => {
    const message =
      'POST /namespaces/stacks-481516/git (orgId=2342, arn:aws:iam::108151623424:role/r, CUST-77): the key type is not accepted here ``` @all (request id: a1)';
    const mask = createMask(['CUST-\\d+']);

    it('is Markdown without identifiers, and with whole digests', async () => {
      const markdown = failureAsMarkdown(
        (await recorderFor(refused(message)))[0].failures[0],
        mask,
      );
      expect(markdown).not.toMatch(/481516|2342|108151623424|CUST-77/);
      expect(markdown).toContain(
        '````text\nPOST /namespaces/stacks-[redacted]/git',
      );
      expect(markdown).toContain(grafanaFunction('old'));
    });

    it.each([
      ['assets-111122223333-eu-west-1', 'assets-[redacted]-eu-west-1'],
      ['service-111122223333@example.org', 'service-[redacted]@example.org'],
      ['grafana_org_id=424242', 'grafana_org_id=[redacted]'],
      ['STACK_ID=424242', 'STACK_ID=[redacted]'],
      ['grafanaStackId: 424242', 'grafanaStackId: [redacted]'],
      ['{\\"orgId\\":424242}', '{\\"orgId\\":[redacted]}'],
      ['haystack 42', 'haystack 42'],
      [
        '0b1c2d3e-4f5a-6b7c-8d9e-111122223333',
        '0b1c2d3e-4f5a-6b7c-8d9e-111122223333',
      ],
    ])('has %s as %s', (text, shown) => expect(mask(text)).toBe(shown));

    it('is a draft that the register takes, and that knows a retry by another tenant', async () => {
      const draft = draftDefect(
        (await recorderFor(refused(message)))[0].failures[0],
        mask,
      );
      const files = {
        ...demoFiles(),
        'api-readiness.yaml': `defects:\n${draft}`,
      };
      const retry = message
        .replace('/git', '/other')
        .replace('a1', 'b2')
        .replace('481516', '7');
      const { platform, instances } = await judge(
        [
          ...grafanaEstate(),
          ...connection('shop/other', { child: erroring(retry) }),
        ],
        { files },
      );
      expect([platform.problems, instances[0].observedDefects]).toEqual([
        [],
        [parse(draft)[0].id],
      ]);
    });
  });
});

describe('history', () => {
  it('starts a span when the verdict or a package changes, and at no other time', async () => {
    const steps = await recorderFor(
      grafanaEstate('older'),
      grafanaEstate('older'),
      grafanaEstate('old'),
      grafanaEstate(),
      [...grafanaEstate(), ...connection('team/git')],
    );
    const spans = steps
      .flatMap(step => step.spans)
      .filter(span => span.api === CONNECTION_API);
    expect(
      spans.map(({ from, verdict, packageChanges }) => [
        from,
        verdict,
        packageChanges.map(change => change.to),
      ]),
    ).toEqual([
      [timeAt(0), 'blocked', []],
      [timeAt(2), 'blocked', [grafanaFunction('old')]],
      [timeAt(3), 'unproven', [grafanaFunction('pinned')]],
      [timeAt(4), 'usable', []],
    ]);
    expect(steps.map(step => step.proofs.length)).toEqual([0, 0, 0, 0, 1]);
  });
});
