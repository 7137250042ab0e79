import { screen, within } from '@testing-library/react';
import { refusal, renderWith } from '../../__testUtils__/render';
import { MyRequestsPage } from './MyRequestsPage';

jest.mock('../request/InstanceActions', () => ({
  InstanceActions: ({ instance }) => <a href="/edit">Edit {instance.name}</a>,
}));

const aRequest = (name: string, more: object) => ({
  id: name,
  name,
  operation: 'create',
  kind: 'Bucket',
  estate: 'prod',
  requestedAt: new Date().toISOString(),
  message: 'A message.',
  ...more,
});

const show = (listRequests: unknown) =>
  renderWith(<MyRequestsPage />, { listRequests });

describe('My requests', () => {
  it('shows the cause and step of a failure, and offers actions only on what has arrived', async () => {
    const items = [
      aRequest('logs', {
        stage: 'failing',
        next: 'Vendor: raise the quota.',
        details: {
          cause: { kind: 'Disk', summary: 'Synced=False', message: '<b>full' },
        },
      }),
      aRequest('cache', {
        stage: 'open',
        pullRequest: { url: 'https://git.example/pull/7', number: 7 },
      }),
      aRequest('queue', { stage: 'unknown', detailsWithheld: true }),
    ];
    await show(async () => ({ items, total: 3 }));
    const [failing, open, unknown] = await screen.findAllByRole('listitem');
    expect(failing).toHaveTextContent(
      /Failing.*Root cause: Disk.*<b>full.*raise the quota/,
    );
    expect(within(open).getByRole('link')).toHaveAttribute(
      'href',
      'https://git.example/pull/7',
    );
    expect(unknown).toHaveTextContent(/Unknown.*hidden from you/);
    expect(screen.getAllByText(/^Edit /).map(a => a.textContent)).toEqual([
      'Edit logs',
    ]);
  });

  it.each([
    [async () => ({ items: [], total: 0 }), /made no requests/],
    [refusal(500), /Could not load the requests/],
    [refusal(403), /do not have permission to see the requests/],
  ])('says why there is no list (%#)', async (listRequests, text) => {
    await show(listRequests);
    expect(await screen.findByText(text)).toBeInTheDocument();
  });
});
