import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { act, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  anApi,
  anEntity,
  anEstate,
  readiness,
  refusal,
  renderWith,
} from '../../__testUtils__/render';
import { POLL_INTERVAL } from '../../live/followChanges';
import { EntityCard } from '../EntityViews';

const show = api =>
  renderWith(<EntityCard />, { getApi: async () => anApi(api) });
const row = async name => within(await screen.findByRole('listitem', { name }));

describe('the API card', () => {
  afterEach(() => jest.useRealTimers());

  it('quotes a caution with its record, and says why a record is linked', async () => {
    await show({
      cautions: [
        { record: 'T-1', recordKey: 'r:t.md', text: 'Do not apply it yet.' },
      ],
      records: [
        {
          key: 'r:u.md',
          id: 'T-2',
          type: 'task',
          title: 'Expiry',
          status: 'To Do',
          stage: 'open',
          relation: 'about',
          reason: 'It says “bucket claim”.',
          guessed: true,
        },
      ],
    });
    expect(await screen.findByText('Do not apply it yet.')).toBeVisible();
    expect(screen.getByRole('link', { name: 'T-1' })).toBeVisible();
    expect(screen.getByText(/It says “bucket claim”/)).toBeVisible();
  });

  it('gives a step for an API that is not installed only if its delivery is stuck', async () => {
    const next = 'Team: resume Kustomization apis.';
    const delivery = {
      tool: 'Flux',
      kind: 'Kustomization',
      name: 'apis',
      state: 'suspended',
    };
    const stuck = {
      code: 'delivery-stuck',
      effect: 'notice',
      message: 'Stuck.',
      next,
      delivery,
    };
    await show({
      estates: {
        prod: readiness('not-installed', { next, findings: [stuck] }),
        lab: readiness('not-installed', { next: 'Team: install it.' }),
      },
    });
    const prod = within(
      await screen.findByRole('list', { name: 'Next steps' }),
    );
    expect(prod.getByText('Delivery stuck').closest('p')).toHaveTextContent(
      'Flux: suspended',
    );
    expect(prod.getByText(next)).toBeVisible();
    expect(screen.queryByText('Team: install it.')).toBeNull();
  });

  it('gives the answer, the reason, the next step, and what stands beneath', async () => {
    const origin = { record: 'T-1', recordKey: 'r:t.md' };
    await show({
      estates: {
        prod: readiness('blocked', {
          next: 'Team: move the pin.',
          step: { who: 'Team', action: 'move the pin.' },
          instances: { failing: 2 },
        }),
      },
      narrowings: [
        {
          id: 'n',
          source: 'text',
          title: 'A task',
          quote: 'A deliberate narrowing.',
          ...origin,
        },
      ],
      defects: [
        {
          id: 'd',
          source: 'register',
          title: 'It is refused',
          effect: 'blocks',
          when: 'has(self.x)',
        },
      ],
      criteria: { done: 3, total: 4 },
      openCriteria: [
        {
          ...origin,
          number: 3,
          text: 'It is `Ready`',
          provable: true,
          provenOn: ['lab'],
        },
      ],
    });
    const prod = await row('prod');
    expect(prod.getByText('Blocked')).toBeVisible();
    expect(screen.getByText('move the pin.')).toBeVisible();
    expect(prod.getByRole('link', { name: '2 failing' })).toHaveAttribute(
      'href',
      '/catalog/default/api/buckets/readiness?estate=prod',
    );
    for (const text of [
      'Not yet: the platform team has a problem to fix',
      'A deliberate narrowing.',
      'Quoted from a record',
      'Blocks some requests',
      '3 of 4 met',
      /On lab: .*vendor health not checked/,
    ]) {
      expect(screen.getByText(text)).toBeVisible();
    }
  });

  it('shows the last verdict, and its age, for an estate that cannot be read', async () => {
    const observedAt = new Date(Date.now() - 3 * 24 * 3600_000).toISOString();
    await show({
      estates: {
        prod: readiness('unknown', {
          observedAt,
          lastKnown: { verdict: 'usable', reason: 'Fine.', observedAt },
        }),
      },
    });
    const prod = await row('prod');
    expect(prod.getByText(/Last known/)).toHaveTextContent(
      'Last known, 3 days ago: Usable. Fine.',
    );
    expect(prod.getByText('Old data')).toBeVisible();
  });

  it("shows a module's code, even where its finding is only the reason", async () => {
    const finding = {
      code: 'support/overdue',
      effect: 'blocks',
      message: 'It is overdue.',
      isDeciding: true,
      next: 'Fix it.',
    };
    await show({
      estates: {
        prod: readiness('blocked', {
          reason: finding.message,
          findings: [finding],
        }),
      },
    });
    const prod = await row('prod');
    act(() => prod.getByText('Details').click());
    expect(prod.getByText('support/overdue')).toBeInTheDocument();
  });

  it("opens with the answer and Request, folds equal estates by urgency, and then gives the owner's steps", async () => {
    const blocked = readiness('blocked', { next: 'Team: move the pin.' });
    const estates = {
      lab: readiness('usable', { reason: '1 instance is healthy.' }),
      eu: blocked,
      edge: readiness('usable', { reason: '2 instances are healthy.' }),
      ap: readiness('blocked', { reason: 'It is down.' }),
      us: blocked,
    };
    const getEntities = async () => ({ items: [{ metadata: { name: 't' } }] });
    await renderWith(
      <EntityCard />,
      { getApi: async () => anApi({ estates }) },
      { apis: [[catalogApiRef, { getEntities }]] },
    );
    await screen.findByRole('link', { name: 'Request' });
    expect(
      within(screen.getByRole('list', { name: 'Estates' }))
        .getAllByRole('listitem')
        .map(item => item.getAttribute('aria-label')),
    ).toEqual(['eu, us', 'ap', 'lab, edge']);
    expect(
      screen.getByRole('region', { name: 'Can I use it?' }),
    ).toHaveTextContent(
      /^Can I use it\?Use it on lab and edge.*RequestEstates.*Next stepseu and usTeam: move the pin\.Records/,
    );
  });

  it('explains a verdict by keyboard, and a term by touch', async () => {
    await show({ estates: { prod: readiness('unproven') } });
    const verdict = await screen.findByRole('button', { name: /^Unproven/ });
    act(() => verdict.focus());
    await userEvent.keyboard('{Enter}');
    expect(screen.getByRole('dialog')).toHaveTextContent('No problem is known');
    await userEvent.keyboard('{Escape}');
    await userEvent.pointer({
      keys: '[TouchA]',
      target: await screen.findByRole('button', { name: /^Estates/ }),
    });
    expect(screen.getByRole('dialog')).toHaveTextContent('Kubernetes cluster');
  });

  it.each([
    [[], 'usable', ['bad Blocks until fixed']],
    [['prod'], 'blocked', ['bad Blocks on lab', 'good Fixed on prod']],
    [['prod'], 'unknown', ['good Fixed on prod']],
    [['prod'], 'not-installed', ['good Fixed']],
    [['prod', 'lab'], 'usable', ['good Fixed']],
  ])(
    'tags a defect that is fixed on %j, with lab %s',
    async (fixedOn, lab, tags) => {
      await show({
        estates: { prod: readiness('usable'), lab: readiness(lab) },
        defects: [
          {
            id: 'd',
            title: 'Refused',
            effect: 'blocks',
            fixedIn: { package: 'fn' },
            fixedOn,
          },
        ],
      });
      const heading = (await screen.findByText('Refused')).closest('p');
      expect(
        [...heading.querySelectorAll('[data-tone]')].map(
          pill =>
            `${pill.getAttribute('data-tone')} ${pill.parentElement.textContent.trim()}`,
        ),
      ).toEqual(tags);
    },
  );

  it("gives the owner's links and, without an estate, the API's packages", async () => {
    await show({
      estates: {},
      links: [{ url: 'https://docs.example.org/', title: 'Runbook' }],
      packages: [
        { name: 'render', pinned: [], embeddedIn: 'network' },
        { name: 'ready', pinned: ['x/ready:>=v0.6.0'] },
      ],
    });
    expect(await screen.findByText('is built with network')).toBeVisible();
    expect(screen.getByText('>=v0.6.0')).toBeVisible();
    expect(screen.getByText('Runbook').closest('a')).toHaveAttribute(
      'href',
      'https://docs.example.org/',
    );
  });

  it('says what is withheld', async () => {
    await show({
      estates: {
        prod: readiness('degraded', {
          findings: [
            {
              code: 'instances-failing',
              effect: 'degrades',
              message: 'It is degraded.',
              next: 'Look.',
              detailsWithheld: true,
            },
          ],
        }),
      },
    });
    expect(await screen.findByText(/error texts are hidden/)).toHaveTextContent(
      "Ask the namespace's team",
    );
  });

  it.each([
    ['loading', () => new Promise(() => {}), 'status', ''],
    ['failed', refusal(500), 'alert', 'Could not load'],
    ['forbidden', refusal(403), 'alert', 'You do not have permission to see'],
  ])('has a state for when it is %s', async (_, getApi, role, text) => {
    await renderWith(<EntityCard />, { getApi });
    expect((await screen.findByRole(role)).textContent).toContain(text);
  });

  it('explains an id that is not known', async () => {
    await renderWith(<EntityCard />, { getApi: refusal(404) });
    expect(
      await screen.findByText(/buckets.example.org was not found/),
    ).toBeVisible();
  });

  it('updates by itself, and keeps its last answer through an outage', async () => {
    jest.useFakeTimers();
    const getApi = jest
      .fn()
      .mockResolvedValueOnce(anApi())
      .mockImplementationOnce(refusal(502))
      .mockResolvedValue(anApi({ estates: { prod: readiness('blocked') } }));
    const poll = () => act(() => jest.advanceTimersByTimeAsync(POLL_INTERVAL));
    await renderWith(<EntityCard />, { getApi });
    await screen.findByText('Use it on prod');
    await poll();
    expect([
      screen.getByText('This may be out of date'),
      screen.getByText('Use it on prod'),
    ]).toHaveLength(2);
    await poll();
    expect([
      screen.queryByText('This may be out of date'),
      screen.getByText(/^Not yet/).tagName,
    ]).toEqual([null, 'P']);
  });
});

describe('the estate card', () => {
  const showEstate = estate =>
    renderWith(
      <EntityCard />,
      { getEstate: async () => anEstate(estate) },
      { entity: anEntity({ 'api-readiness/estate': 'prod' }) },
    );

  it('counts what is usable, and puts the worst first', async () => {
    await showEstate({
      apis: ['usable', 'not-installed', 'blocked'].map(verdict => ({
        id: verdict,
        kind: `Is-${verdict}`,
        verdict,
        reason: '',
      })),
    });
    expect(
      await screen.findByText('1 of 2 APIs usable here; 1 blocked.'),
    ).toBeVisible();
    expect(screen.getAllByRole('listitem')[0]).toHaveAccessibleName(
      'Is-blocked',
    );
  });

  it('gives the cause when it cannot be read', async () => {
    await showEstate({
      error: {
        message: 'It is down.',
        next: 'Admin: look.',
        detail: 'ECONNREFUSED',
      },
    });
    expect(await screen.findByText('ECONNREFUSED')).toBeVisible();
  });
});
