import { fireEvent, screen, within } from '@testing-library/react';
import { renderWith } from '../../__testUtils__/render';
import { Timeline } from './Timeline';

const NOW = Date.now();
const ago = hours => new Date(NOW - hours * 3_600_000).toISOString();
const span = (verdict, from, until?) => ({
  verdict,
  reason: 'Why.',
  from: ago(from),
  until: until && ago(until),
});
const change = (id, hours) => ({
  id,
  type: 'composition',
  name: id,
  from: '1',
  to: '2',
  at: ago(hours),
});
const LANES = [
  {
    estate: 'prod',
    spans: [span('usable', 5), span('unknown', 8, 5), span('usable', 100, 8)],
    changes: [change('newer', 2), change('older', 200)],
  },
  { estate: 'staging', spans: [span('usable', 4)], changes: [] },
  {
    estate: 'flapping',
    spans: [span('blocked', 1)],
    hasEarlierSpans: true,
    changes: [],
  },
];

const show = (url = '/') =>
  renderWith(
    <Timeline scope={{ api: 'api' }} labelOf={({ estate }) => estate} />,
    { listLanes: async () => ({ items: LANES }) },
    { url },
  );
const lane = name =>
  screen.getByRole('listitem', { name: `History of ${name}` });

it('gives the length of each gap, and does not call what it left out a gap', async () => {
  await show();
  expect(lane('prod')).toHaveTextContent(
    /Unknown for 3 hours.*One gap, of 3 hours/,
  );
  expect(lane('staging')).toHaveTextContent('Nothing recorded for 4 days');
  expect(lane('flapping')).toHaveTextContent('Earlier verdicts are not drawn');
  expect(lane('flapping')).not.toHaveTextContent('gap');
});

it('lists verdicts and changes together, newest first', async () => {
  await show();
  fireEvent.click(within(lane('prod')).getByText('Verdicts and changes'));
  expect(await within(lane('prod')).findByRole('list')).toHaveTextContent(
    /Composition newer.*Usable.*Unknown for 3 hours.*Usable for 4 days.*Composition older/,
  );
});

it('highlights a linked change, even from before the first verdict', async () => {
  await show('/?change=older');
  expect(lane('prod').querySelector('[aria-current]')).toHaveTextContent(
    'Composition older changed from revision 1 to 2',
  );
  expect(lane('prod').querySelector('[data-linked]')).toHaveStyle({
    left: '0%',
  });
});

it('says so if a linked change is gone', async () => {
  await show('/?change=expired');
  expect(
    screen.getByText('The linked change is not on this timeline.'),
  ).toBeVisible();
});
