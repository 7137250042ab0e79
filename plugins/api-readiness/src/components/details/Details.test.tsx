import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  anApi,
  anEstate,
  readiness,
  refusal,
  renderWith,
} from '../../__testUtils__/render';
import { EntityContent } from '../EntityViews';

const node = (depth, kind, more = {}) => ({
  depth,
  kind,
  name: 'x',
  state: 'ready',
  summary: 'Ready=True',
  ...more,
});
const instance = (name, more = {}) => ({
  id: name,
  api: 'buckets.example.org',
  estate: 'prod',
  name,
  state: 'healthy',
  nodes: [node(0, 'Bucket')],
  observedDefects: [],
  requestDefects: [],
  ...more,
});
const none = async () => ({ items: [], total: 0 });

describe('the entity tab', () => {
  it("lists the changes that estates lack, of the API's own packages", async () => {
    const url = 'https://github.com/acme/platform/commit/abc';
    const behind = [{ subject: '<b>Fix</b> it', image: 'fn:v2', url }];
    const packages = [
      { name: 'fn', behind },
      { name: 'provider', behindUnknown: 'The clone is shallow.' },
      { name: 'unused', behind },
    ];
    const findings = [{ code: 'pin-drift', packages: ['provider'] }];
    await renderWith(<EntityContent />, {
      getApi: async () =>
        anApi({
          packages: [{ name: 'fn' }],
          estates: { prod: readiness('usable', { findings }) },
        }),
      listInstances: none,
      listRecords: none,
      listEstates: async () => ({ items: [anEstate({ packages })] }),
    });
    const panel = await screen.findByRole('region', { name: 'Not rolled out' });
    expect(
      within(panel).getByRole('link', { name: '<b>Fix</b> it' }),
    ).toHaveAttribute('href', url);
    expect(panel).toHaveTextContent('provider on prodThe clone is shallow.');
    expect(panel).not.toHaveTextContent('unused');
  });

  it("opens an instance with the root cause first, and the explanation above the vendor's words", async () => {
    const nodes = [
      node(0, 'Bucket'),
      node(1, 'Network'),
      node(2, 'Subnet', { state: 'error', message: '403 <b>no</b>' }),
      node(1, 'Policy'),
    ];
    const { container } = await renderWith(<EntityContent />, {
      getApi: async () =>
        anApi({
          defects: [
            { id: 'd', title: 'A defect', explanation: 'Not your fault.' },
          ],
        }),
      listInstances: async () => ({
        items: [
          instance('broken', {
            state: 'failing',
            nodes,
            cause: 2,
            observedDefects: ['d'],
          }),
        ],
        total: 1,
      }),
    });
    await userEvent.click(await screen.findByText('broken'));
    const tree = await screen.findByRole('list', { name: 'Composed objects' });
    expect(container.textContent).toMatch(
      /Root cause.*Not your fault\..*Subnet.*403 <b>no<\/b>.*Bucket x/,
    );
    expect(
      within(within(tree).getByText('Network').closest('li')).getAllByRole(
        'listitem',
      ),
    ).toHaveLength(1);
  });

  it('takes its filters from the URL, and pages', async () => {
    const listInstances = jest.fn(async ({ cursor }) =>
      cursor
        ? { items: [instance('last')], total: 21 }
        : { items: [instance('first')], total: 21, nextCursor: 'c' },
    );
    await renderWith(
      <EntityContent />,
      { getApi: async () => anApi(), listInstances },
      { url: '/?estate=prod&state=healthy' },
    );
    await userEvent.click(await screen.findByRole('button', { name: /^Next/ }));
    expect(await screen.findByText('21–21 of 21 instances')).toBeVisible();
    expect(listInstances).toHaveBeenLastCalledWith({
      api: 'buckets.example.org',
      estate: 'prod',
      state: 'healthy',
      limit: 20,
      cursor: 'c',
    });
    expect(screen.getByRole('button', { name: /^Next/ })).toBeDisabled();
    await userEvent.click(screen.getByRole('button', { name: /^Previous/ }));
    expect(await screen.findByText('first')).toBeVisible();
  });

  it('does not say that there are none where it cannot see', async () => {
    await renderWith(<EntityContent />, {
      getApi: async () =>
        anApi({ estates: { prod: readiness('unknown', { instances: {} }) } }),
      listInstances: none,
    });
    expect(await screen.findByText('No instance has been seen.')).toBeVisible();
  });

  it('tells a user without the permission what is withheld', async () => {
    await renderWith(<EntityContent />, {
      getApi: async () => anApi(),
      listInstances: refusal(403),
    });
    expect(await screen.findByText(/hidden from you/)).toHaveTextContent(
      "Ask the namespace's team, the API's owner, or one of the portal's admins.",
    );
  });

  it('renders a record safely, and links it to its source', async () => {
    const body =
      '<img src=x onerror=alert(1)>\n\n[bad](javascript:alert(1)) [near](../other.md) ![pixel](https://tracker.example.org/p.png)';
    const record = {
      key: 'k',
      id: 'T-1',
      title: 'A task',
      status: 'Done',
      stage: 'closed',
      path: 'tasks/t.md',
      url: 'https://git.example.org/tasks/t.md',
      criteria: [{ done: false }],
      resumeSteps: [],
      body,
    };
    const client = {
      getApi: async () => anApi({ records: [record] }),
      listInstances: none,
      listRecords: async () => ({ items: [record] }),
    };
    const { container } = await renderWith(<EntityContent />, client, {
      url: '/?record=k',
    });
    expect(
      await screen.findByText('<img src=x onerror=alert(1)>'),
    ).toBeVisible();
    expect(screen.getByText(/do not count as open/)).toBeVisible();
    expect(container.querySelector('img')).toBeNull();
    expect(screen.getAllByRole('link').map(link => link.href)).toEqual([
      record.url,
      'https://git.example.org/other.md',
      'https://tracker.example.org/p.png',
    ]);
  });
});
