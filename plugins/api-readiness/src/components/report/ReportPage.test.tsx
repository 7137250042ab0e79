import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { anEstate, refusal, renderWith } from '../../__testUtils__/render';
import {
  anApiReport,
  aReport,
  figures,
  NOTHING,
} from '../../__testUtils__/report';
import { download } from '../common/Copy';
import { ReportPage } from './ReportPage';

jest.mock('../common/Copy');

const times = (p50: number, samples = 2) => ({ p50, p95: p50 * 2, samples });
const bucket = anApiReport('Bucket', {
  owner: 'group:default/storage',
  current: figures({
    time: { requestable: 89_973, blocked: 27, unknown: 10_000 },
    requestable: 99.97,
    requests: { made: 6, worked: 2, failed: 2, mistakes: 1 },
    worked: 50,
    timeToReady: times(720),
    portal: {
      review: times(7200),
      delivery: times(60),
      provisioning: times(700),
    },
    incidents: {
      count: 2,
      timeToRecover: times(1800),
      causes: [{ id: 'quota', title: 'Quota is full', count: 2 }],
    },
  }),
  previous: figures({ timeToReady: times(900) }),
  objectives: { worked: 95 },
  misses: [{ objective: 'worked', estate: 'prod', message: 'Too few worked.' }],
});
const unseen = anApiReport('Cache', { current: NOTHING });
const unused = anApiReport('Queue', { isUnused: true });

async function show(report: object, url = '/') {
  const getReport = jest.fn(
    typeof report === 'function' ? report : async () => report,
  );
  const listEstates = async () => ({ items: [anEstate()], total: 1 });
  await renderWith(<ReportPage />, { getReport, listEstates }, { url });
  return getReport;
}

const names = () => screen.getAllByRole('link').map(link => link.textContent);
const cellsOf = (name: string) =>
  [...screen.getByText(name).closest('tr').querySelectorAll('td')].map(cell =>
    cell.textContent.replace(/\s+/g, ' ').trim(),
  );

describe('the ranking', () => {
  const report = aReport([bucket, unseen, unused]);

  it('does not compare with a period that was hardly observed', async () => {
    const time = { requestable: 600, blocked: 0, unknown: 0 };
    await show(aReport([{ ...bucket, previous: figures({ time }) }]));
    await screen.findByText('99.97%');
    expect(screen.queryByText(/was |as before/)).toBeNull();
  });

  it('shows each figure with its sample and the period before, and invents none', async () => {
    await show(report);
    await screen.findByText('3 APIs · 1 missed an objective · 1 unused');
    expect(cellsOf('Bucket')).toEqual([
      '99.97% 10% unknown ▼ worse: was 100%',
      '50% 2 of 4',
      '12 minutes p95 24 minutes; 2 timed ▼ better: was 15 minutes',
      '6 1 mistake ▲ was 0',
      '1 as before',
      '2 ▲ worse: was 0',
    ]);
    expect(cellsOf('Cache')).toEqual(Array(6).fill('No data'));
    expect(screen.queryByText('Sample data')).toBeNull();
  });

  it('sorts both ways, with what has no figure last', async () => {
    await show(report);
    const heading = await screen.findByText('Time requestable');
    await userEvent.click(heading);
    expect(names()).toEqual(['Bucket', 'Queue', 'Cache']);
    await userEvent.click(heading);
    expect(names()).toEqual(['Queue', 'Bucket', 'Cache']);
    expect(heading.closest('th')).toHaveAttribute('aria-sort', 'descending');
  });

  it.each([
    ['?days=365&estate=prod', { days: 365, estate: 'prod' }],
    ['?days=x&estate=gone&sort=constructor', { days: 30 }],
  ])('reads %s', async (search, query) => {
    const getReport = await show(
      { ...report, hasSampleData: true },
      `/${search}`,
    );
    expect(await screen.findByText('Sample data')).toBeVisible();
    expect(getReport).toHaveBeenLastCalledWith(query);
  });

  it.each([
    ['only=unused', 'Queue'],
    ['only=missed', 'Bucket'],
    ['q=STORAGE', 'Bucket'],
  ])('filters by %s', async (search, name) => {
    await show(report, `/?${search}`);
    await screen.findByText(name);
    expect(names()).toEqual([name]);
  });

  it('draws 50 of 300 APIs, and exports them all', async () => {
    await show(
      aReport(Array.from({ length: 300 }, (_, i) => anApiReport(`K${i}`))),
    );
    await screen.findByText('Show all 300');
    expect(screen.getAllByText(/^K\d+$/)).toHaveLength(50);
    await userEvent.click(screen.getByText('Download CSV'));
    const [[name, csv]] = jest.mocked(download).mock.calls;
    expect(name).toBe('api-report_2026-09-01_2026-09-30.csv');
    expect(csv.trim().split('\r\n')).toHaveLength(301);
  });

  it.each([
    [aReport([]), '/', /no API to report on/],
    [report, '/?q=zzz', /No API matches/],
    [refusal(500), '/', /Could not load the report/],
    [refusal(404), '/?api=x', /no report for x/],
  ])('says why there is nothing (%#)', async (response, url, text) => {
    await show(response, url);
    expect(await screen.findByText(text)).toBeVisible();
  });
});

describe('one API', () => {
  const series = [1, 2, undefined, 4].map((instances, index) => ({
    from: `2026-09-0${index + 1}`,
    until: `2026-09-0${index + 1}`,
    figures: instances ? figures({ instances }) : NOTHING,
  }));
  const panel = (name: string) => screen.getByRole('region', { name });

  beforeEach(async () => {
    await show(
      aReport([bucket], {
        series,
        estates: [{ ...bucket, estate: 'lab' }],
        teams: [{ instances: 1 }, { team: 'shop', instances: 3 }],
        teamsWithheld: true,
      }),
      `/?days=7&api=${bucket.api}`,
    );
    await screen.findByText('On prod: Too few worked.');
  });

  it('shows the five figures, by estate and by team', () => {
    expect(panel('Time requestable')).toHaveTextContent(
      /99.97% 10% unknown.*Blocked27 secondsUnknown3 hours/,
    );
    expect(panel('Requests that worked')).toHaveTextContent(
      /2 of 4.*At least 95%.*mistakes1, counted apart/,
    );
    expect(panel('Time to ready')).toHaveTextContent(
      /Review2 hours.*Delivery60 seconds.*Provisioning12 minutes/,
    );
    expect(panel('Incidents')).toHaveTextContent(
      /recover30 minutes.*Quota is full 2/,
    );
    expect(panel("Today's instances, by team")).toHaveTextContent(
      /shop 3No known team 1.*hidden from you/,
    );
    expect(
      within(panel('By estate')).getAllByRole('cell')[1],
    ).toHaveTextContent('50% 2 of 4');
    expect(screen.getByText('Back to all APIs')).toHaveAttribute(
      'href',
      '/?days=7',
    );
  });

  it('leaves a gap in a chart, and says so', () => {
    const line = within(panel('Instances')).getByRole('img');
    expect(line).toHaveAccessibleName(
      /4 steps, 1 without data. Highest: 4. Latest: Instances 4/,
    );
    expect(line.querySelector('path')).toHaveAttribute(
      'd',
      'M0.5 75L1.5 50M3.5 0',
    );
    const bars = within(panel('Incidents')).getByRole('img');
    expect(
      [...bars.querySelectorAll('rect[data-tone]')].map(bar =>
        bar.getAttribute('x'),
      ),
    ).toEqual(['0.1', '1.1', '3.1']);
    expect(within(panel('Time to ready')).queryByRole('img')).toBeNull();
  });
});
