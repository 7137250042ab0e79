import { fireEvent, screen } from '@testing-library/react';
import { renderWith } from '../../__testUtils__/render';
import { Evidence } from './Evidence';

const aFailure = (name, pinnedBy?) => ({
  id: name,
  api: 'queues.example.org',
  estate: 'prod',
  name,
  place: [{ kind: 'Queue', name }],
  summary: 'Synced=False',
  warnings: [],
  firstSeen: '2026-01-01T00:00:00Z',
  lastSeen: '2026-01-01T00:00:00Z',
  packages: [],
  defects: [],
  pinnedBy,
});

describe('evidence', () => {
  it('shows a pin as it is stored, whoever changed it', async () => {
    let items = [aFailure('orders', 'user:default/guest'), aFailure('billing')];
    await renderWith(<Evidence />, {
      listEvidence: async () => ({ items }),
      exportEvidence: async () => ({
        markdown: '',
        draftDefect: '',
        mayPin: true,
      }),
      // Meanwhile, someone else unpins the first.
      pinEvidence: async () => {
        items = [aFailure('orders'), aFailure('billing', 'user:default/guest')];
        return items[1];
      },
    });
    for (const name of [/orders/, /billing/])
      fireEvent.click(await screen.findByRole('button', { name }));
    const unpin = await screen.findByRole('button', { name: 'Unpin' });
    fireEvent.click(await screen.findByRole('button', { name: 'Pin' }));
    await screen.findByRole('button', { name: /billing.*Pinned/ });
    expect(unpin.parentElement).toHaveTextContent(
      /^PinPin this failure to keep it/,
    );
  });

  it('says when failures were dropped', async () => {
    await renderWith(<Evidence />, {
      listEvidence: async () => ({
        items: [],
        droppedAt: '2026-01-01T00:00:00Z',
      }),
    });
    expect(await screen.findByText(/Some failures were dropped/)).toBeVisible();
  });

  it('reads on where a search stopped early', async () => {
    await renderWith(<Evidence />, {
      listEvidence: async ({ cursor }) => ({
        items: cursor ? [aFailure('orders')] : [],
        nextCursor: cursor ? undefined : 'older',
        total: 0,
        isTotalPartial: true,
      }),
    });
    expect(await screen.findByRole('button', { name: /orders/ })).toBeVisible();
  });

  it('searches for what is typed', async () => {
    await renderWith(<Evidence />, {
      listEvidence: async ({ q }) => ({
        items: q === '100% full' ? [] : [aFailure('orders')],
      }),
    });
    await screen.findByRole('button', { name: /orders/ });
    fireEvent.change(screen.getByRole('searchbox'), {
      target: { value: ' 100% full' },
    });
    expect(await screen.findByText(/No failure matches/)).toBeVisible();
  });
});
