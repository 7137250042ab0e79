import { fireEvent, screen } from '@testing-library/react';
import { refusal, renderWith } from '../../__testUtils__/render';
import { ReviewQueue } from './ReviewQueue';

const anItem = (more = {}) => ({
  id: 'narrowing:key',
  type: 'narrowing',
  title: 'The key is in the open',
  reasons: ['changed'],
  owners: ['group:default/observability'],
  apis: [
    { id: 'buckets.example.org', kind: 'Bucket', estates: { prod: 'blocked' } },
  ],
  content: { rule: 'Only a <b>Secret</b> holds one.' },
  contentHash: 'now',
  changes: [{ field: 'status', before: 'temporary', after: 'permanent' }],
  reviews: [],
  mayReview: true,
  ...more,
});
const open = (item, addReview?) =>
  renderWith(
    <ReviewQueue />,
    { listReviews: async () => ({ items: [item] }), addReview },
    { url: '/?item=narrowing:key' },
  );
const press = name => fireEvent.click(screen.getByRole('button', { name }));

describe('the review queue', () => {
  it("fetches an item's earlier reviews on request", async () => {
    const reviews = ['First', 'Second'].map(comment => ({
      author: 'user:default/ada',
      at: '2026-01-01T00:00:00Z',
      outcome: 'endorsed',
      comment,
    }));
    const newest = { reviews: reviews.slice(1), reviewsOmitted: 1 };
    await renderWith(
      <ReviewQueue />,
      {
        listReviews: async ({ id }) => ({
          items: [anItem(id ? { reviews } : newest)],
        }),
      },
      { url: '/?item=narrowing:key' },
    );
    await screen.findByText('Second');
    press('Show 1 earlier review');
    expect(await screen.findByText('First')).toBeVisible();
  });

  it('shows the difference, and sends a review bound to what was read', async () => {
    const addReview = jest.fn(async () => ({}));
    const { container } = await open(anItem(), addReview);
    expect(
      await screen.findByText('Only a <b>Secret</b> holds one.'),
    ).toBeVisible();
    expect(
      ['del', 'ins'].map(tag => container.querySelector(tag).textContent),
    ).toEqual(['Temporary', 'Permanent']);

    press('Request changes');
    expect(
      await screen.findByText('Say in the comment what should change.'),
    ).toBeVisible();
    fireEvent.change(screen.getByLabelText('Comment'), {
      target: { value: 'Set a date' },
    });
    press('Request changes');
    await screen.findByText('Changes requested: The key is in the open');
    expect(addReview.mock.calls).toEqual([
      [
        {
          subject: 'narrowing:key',
          contentHash: 'now',
          outcome: 'changes-requested',
          comment: 'Set a date',
        },
      ],
    ]);
  });

  it('keeps the comment when a review is refused', async () => {
    await open(anItem(), refusal(409));
    fireEvent.change(await screen.findByLabelText('Comment'), {
      target: { value: 'Long thoughts' },
    });
    press('Endorse');
    await screen.findByText(/The review was not recorded/);
    expect(screen.getByLabelText('Comment')).toHaveValue('Long thoughts');
  });

  it('keeps the comment while its row is collapsed', async () => {
    await open(anItem());
    fireEvent.change(await screen.findByLabelText('Comment'), {
      target: { value: 'Long thoughts' },
    });
    press(/The key is in the open/);
    expect(screen.queryByLabelText('Comment')).toBeNull();
    press(/The key is in the open/);
    expect(screen.getByLabelText('Comment')).toHaveValue('Long thoughts');
  });

  it.each([
    [
      'Whoever can read it has the key.',
      'Anyone in the namespace has the key.',
      '<del>Whoever can read it</del> <ins>Anyone in the namespace</ins> has the key.',
    ],
    ['Wait a day.', 'Wait a whole day.', 'Wait a <ins>whole </ins>day.'],
    ['', 'New.', '<ins>New.</ins>'],
  ])(
    'shows "%s" becoming "%s" as whole phrases',
    async (before, after, html) => {
      const { container } = await open(
        anItem({ changes: [{ field: 'summary', before, after }] }),
      );
      await screen.findByText('Changed since the last review');
      expect(container.querySelector('dd span').innerHTML).toBe(html);
    },
  );

  it.each([
    ['narrowing', 'defectStatus', 'wont-file', 'Will not be reported'],
    ['narrowing', 'defectStatus', 'removed', 'The defect was removed'],
    [
      'defect',
      'upstream',
      'filed https://example.org/1',
      'Reported https://example.org/1',
    ],
    ['defect', 'evidence', 'inferred', 'Inferred, not seen'],
    ['defect', 'signature', 'wont-file', 'wont-file'],
    ['task', 'status', 'temporary hold', 'temporary hold'],
  ])("shows a %s's %s of %s as %s", async (type, field, stored, shown) => {
    await open(anItem({ type, content: { [field]: stored }, changes: [] }));
    expect(await screen.findByText(shown)).toBeVisible();
  });

  it('names the new readers, and binds the review to them', async () => {
    const addReview = jest.fn().mockRejectedValue(new TypeError('Failed'));
    const newReaders = [{ estate: 'prod', subject: 'Group everyone' }];
    await open(anItem({ newReaders, readersHash: 'wide' }), addReview);
    expect(
      (await screen.findByText('Group everyone')).parentElement,
    ).toHaveTextContent('in every namespace on prod');
    press('Endorse');
    await screen.findByText(/review may not have been recorded/);
    expect(addReview.mock.calls).toMatchObject([[{ readersHash: 'wide' }]]);
  });

  it('warns of a last good copy, and does not offer to endorse it', async () => {
    await renderWith(
      <ReviewQueue />,
      {
        listReviews: async () => ({ items: [anItem({ lastGood: true })] }),
        getPlatform: async () => ({
          repositories: [{ name: 'platform', register: 'last-good' }],
        }),
      },
      { url: '/?item=narrowing:key' },
    );
    await screen.findByText(/The register of platform has errors/);
    expect(
      await screen.findByRole('button', { name: 'Endorse' }),
    ).toBeDisabled();
  });

  it('says whose it is to those who may not review it', async () => {
    await open(anItem({ mayReview: false }));
    expect(
      await screen.findByText(
        /Ask observability, or one of the portal's admins/,
      ),
    ).toBeVisible();
    expect(screen.queryByRole('button', { name: 'Endorse' })).toBeNull();
  });

  it('says so when it is empty', async () => {
    await renderWith(<ReviewQueue />, {
      listReviews: async () => ({ items: [] }),
    });
    expect(
      await screen.findByText(/None of your teams' items needs a review/),
    ).toBeVisible();
  });
});
