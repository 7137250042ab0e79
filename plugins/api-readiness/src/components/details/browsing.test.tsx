import { act, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useLocation } from 'react-router-dom';
import { useSWRConfig } from 'swr';
import {
  anApi,
  anEstate,
  refusal,
  renderWith,
} from '../../__testUtils__/render';
import { EvidencePage } from '../history/Evidence';
import { Details } from './Details';

const API = 'buckets.example.org';

const instances = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${index}`,
    api: API,
    estate: 'prod',
    name: `bucket-${index}`,
    state: 'healthy',
    nodes: [
      { depth: 0, kind: 'Bucket', name: 'x', state: 'ready', summary: 'Ready' },
    ],
    observedDefects: [],
    requestDefects: [],
  }));

/** Pages as the backend does: a cursor names the last item of the previous page. */
const listing =
  (all: ReturnType<typeof instances>) =>
  async ({ cursor = '-1', limit = 100, name, estate = 'prod' }) => {
    const found = all.filter(
      item => item.estate === estate && (!name || item.name === name),
    );
    const rest = found.filter(({ id }) => Number(id) > Number(cursor));
    return {
      items: rest.slice(0, limit),
      total: found.length,
      nextCursor: rest.length > limit ? rest[limit - 1].id : undefined,
    };
  };

async function show(url: string, subject: object = { api: API }) {
  const page = { list: listing(instances(22)) };
  function Tab() {
    const { mutate } = useSWRConfig();
    page.query = new URLSearchParams(useLocation().search);
    page.poll = () => act(() => mutate(() => true));
    return <Details subject={subject} />;
  }
  const apis = [{ id: API, kind: 'Bucket', label: 'Bucket (example.org)' }];
  const client = {
    getApi: async () => anApi(),
    getEstate: async () => anEstate({ apis }),
    listInstances: query => page.list(query),
  };
  await renderWith(<Tab />, client, { url });
  await screen.findByText('bucket-0');
  return page;
}

const next = () => userEvent.click(screen.getByLabelText(/^Next/));

describe('a list whose second page is open', () => {
  it.each([
    ['shrinks from its end', listing(instances(10)), 'bucket-0'],
    ['shrinks from its start', listing(instances(22).slice(12)), 'bucket-12'],
    [
      'refuses the cursor',
      query => (query.cursor ? refusal(400)() : listing(instances(22))(query)),
      'bucket-0',
    ],
  ])('returns to the first when it %s', async (_, list, first) => {
    const page = await show('/');
    await next();
    await screen.findByText('bucket-21');
    page.list = list;
    await page.poll();
    expect(await screen.findByText(first)).toBeVisible();
    expect(screen.queryByText(/There are no instances|out of date/)).toBeNull();
  });
});

describe('an open instance', () => {
  it('is in the URL until it is closed', async () => {
    const page = await show('/');
    await userEvent.click(screen.getByText('bucket-3'));
    expect(page.query.get('instance')).toBe(`prod/${API}/bucket-3`);
    await userEvent.click(screen.getByText('bucket-3'));
    expect(page.query.has('instance')).toBe(false);
  });

  it.each(['bucket-3', 'bucket-21'])(
    'opens from a link to %s, on whichever page it is',
    async name => {
      await show(`/?instance=prod/${API}/${name}`);
      expect((await screen.findByText(name)).closest('button')).toHaveAttribute(
        'aria-expanded',
        'true',
      );
    },
  );
});

describe('an old link', () => {
  it.each([
    ['estate=gone', 'Estate: "gone" is not known'],
    ['state=gone', 'State: "gone" is not known'],
    ['failures=gone', 'Failures: "gone" is not known'],
    ['record=gone', /The linked record is not in this list/],
    [`instance=prod/${API}/gone`, /is not among the instances/],
    ['instance=gone', /is not among the instances/],
  ])('with %s gets a message beside the instances', async (query, message) => {
    await show(`/?${query}`);
    expect(await screen.findByText(message)).toBeVisible();
  });

  it('to evidence gets a message, and all failures', async () => {
    const listEvidence = jest.fn(async () => ({ items: [], total: 0 }));
    const listEstates = async () => ({ items: [anEstate()] });
    await renderWith(
      <EvidencePage />,
      { listEvidence, listEstates },
      { url: '/?estate=gone&api=lost' },
    );
    expect(
      await screen.findByText('Estate: "gone" is not known'),
    ).toBeVisible();
    expect(screen.getByText('API: "lost" is not known')).toBeVisible();
    expect(listEvidence).toHaveBeenLastCalledWith({ limit: 20 });
  });
});

it("names the group of a kind that is in two, in an estate's instances", async () => {
  await show('/', { estate: 'prod' });
  expect(screen.getAllByText('Bucket (example.org)')).toHaveLength(20);
});
