import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { refusal, renderWith } from '../../__testUtils__/render';
import { InboxPage } from './InboxPage';

const anItem = (more = {}) => ({
  id: 'one',
  type: 'blocked',
  title: 'Bucket is blocked on prod',
  message: 'It is <b>marked</b>.',
  next: 'Owner: lift the mark.',
  apis: [{ id: 'buckets.example.org', kind: 'Bucket' }],
  estates: ['prod'],
  ...more,
});

async function show(items, more = {}, overrides = {}) {
  const client = {
    getInbox: jest.fn(async () => ({
      items,
      total: items.length,
      checked: { apis: 2, estates: 1 },
      ...more,
    })),
    lookAtInbox: jest.fn(async () => {}),
    listReviews: async () => ({ items: [] }),
    ...overrides,
  };
  await renderWith(<InboxPage />, client, { url: '/page/inbox' });
  return client;
}

describe('the inbox page', () => {
  it.each([
    ['blocked', 'Open Bucket', '/page/inbox?showApi=buckets.example.org'],
    ['unknown', 'Open prod', '/page/inbox?showEstate=prod'],
    ['objective', 'Open the report', '/page/report?api=buckets.example.org'],
    ['pull-request', 'Review the pull request', 'https://git.example.org/1'],
  ])('gives an item of type %s one action', async (type, label, href) => {
    await show([anItem({ type, url: 'https://git.example.org/1' })]);
    const list = await screen.findByRole('list', { name: 'Inbox' });
    expect(list).toHaveTextContent('It is <b>marked</b>.');
    const link = within(list).getByRole('link');
    expect([link.textContent, link.getAttribute('href')]).toEqual([
      label,
      href,
    ]);
  });

  it('shows a long list in parts', async () => {
    await show(Array.from({ length: 30 }, (_, id) => anItem({ id })));
    fireEvent.click(await screen.findByText('Show more (10 left)'));
    expect(screen.getAllByText('Bucket is blocked on prod')).toHaveLength(30);
  });

  it.each([
    [
      { apis: 2, estates: 1 },
      'Nothing needs attention, for 2 APIs on 1 estate.',
    ],
    [{ apis: 0, estates: 1 }, /Your teams own no API/],
    [{ apis: 2, estates: 0 }, /No estate is configured/],
  ])('says why it is empty for %j', async (checked, text) => {
    await show([], { checked });
    expect(await screen.findByText(text)).toBeVisible();
  });

  it('does not look empty, or count a look, when it cannot be loaded', async () => {
    const client = await show([], {}, { getInbox: refusal(500) });
    expect(await screen.findByText('Could not load the inbox')).toBeVisible();
    expect(client.lookAtInbox).not.toHaveBeenCalled();
  });

  it('says what changed, until the user marks it as seen', async () => {
    const resolved = [{ id: 'two', title: 'Queue is degraded on prod' }];
    const client = await show([anItem({ isNew: true })], {
      changes: { since: new Date().toISOString(), added: 1, resolved },
    });
    expect(await screen.findByText('1 new, 1 resolved')).toBeVisible();
    expect(screen.getByText('New')).toBeVisible();
    expect(screen.getByText(resolved[0].title)).toBeInTheDocument();
    fireEvent.click(screen.getByText('Mark as seen'));
    await waitFor(() => expect(client.getInbox).toHaveBeenCalledTimes(2));
    expect(client.lookAtInbox.mock.calls).toEqual([
      [{ scope: 'mine' }],
      [{ scope: 'mine', clear: true }],
    ]);
  });

  it('says so if the weekly notification could not be turned on', async () => {
    const setWeeklyInbox = jest.fn(refusal(409));
    await show([], { weekly: false }, { setWeeklyInbox });
    fireEvent.click(await screen.findByRole('switch'));
    expect(await screen.findByText(/It could not be saved/)).toBeVisible();
    expect(setWeeklyInbox).toHaveBeenCalledWith({ weekly: true });
    expect(screen.getByRole('switch')).not.toBeChecked();
  });
});
