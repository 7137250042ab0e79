import { screen } from '@testing-library/react';
import { anApi, readiness, renderWith } from '../../__testUtils__/render';
import { ApiCard } from './ApiCard';
import { recordLineOf } from './trackRecord';

const on = (worked, requests, p50, verdict = 'usable') =>
  readiness(verdict, {
    record: {
      worked,
      requests,
      timeToReady: p50 && { samples: worked, p50, p95: p50 * 2 },
    },
  });

it.each([
  [
    { prod: on(48, 50, 720) },
    'Ready in about 12 minutes; 48 of the last 50 worked',
  ],
  [{ prod: on(4, 4, 720) }, ''],
  [{ prod: readiness('usable') }, ''],
  [{ prod: on(1, 9, 720) }, '1 of the last 9 worked'],
  [
    { prod: on(50, 50, 240), lab: on(6, 10, 720) },
    'On prod and lab: ready in about 4 minutes to 12 minutes; at worst, 6 of the last 10 worked (lab)',
  ],
  [
    { prod: on(50, 50, 240), lab: on(10, 10, 250) },
    'On prod and lab: ready in about 4 minutes; 60 of the last 60 worked',
  ],
  [
    { prod: on(50, 50, 9, 'blocked'), lab: on(9, 10, 240), new: on(1, 1, 5) },
    'On lab: ready in about 4 minutes; 9 of the last 10 worked',
  ],
])('words the record (%#)', (estates, line) => {
  expect(recordLineOf({ estates })).toBe(line);
});

it("shows the line on the card, and each estate's own beside it", async () => {
  const estates = { prod: on(50, 50, 240), lab: on(6, 10, 720) };
  await renderWith(<ApiCard id="buckets.example.org" />, {
    getApi: async () => anApi({ estates }),
  });
  expect(await screen.findByText(/^On prod and lab: ready/)).toBeVisible();
  expect(screen.getByRole('group', { name: 'lab' })).toHaveTextContent(
    'Ready in about 12 minutes; 6 of the last 10 worked',
  );
});
