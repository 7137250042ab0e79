import {
  act,
  fireEvent,
  screen,
  waitFor,
  within,
} from '@testing-library/react';
import { useState } from 'react';
import {
  anApi,
  anEstate,
  refusal,
  renderWith,
} from '../../__testUtils__/render';
import { ApiCard } from '../card/ApiCard';
import { Incidents } from '../overview/Incidents';
import { SetAside } from '../overview/SetAside';
import { ItemActions } from '../reviews/ItemActions';
import { ActionDialogs } from './ActionDialogs';
import { ReviewQueue } from '../reviews/ReviewQueue';

const api = 'buckets.example.org';
const SEND = 'Open the pull request';
const IMAGE = 'registry.example.org/function-buckets:v2';
const inTask = { record: 'T-1', recordKey: 'repo/t-1.md' };
const pullRequest = { url: 'https://git.example.org/pull/7', number: 7 };
const aDefect = (id, title) => ({
  id,
  title,
  source: 'register',
  effect: 'blocks',
});
const FULL = {
  packages: [{ name: 'function-buckets', pinned: [IMAGE, '{{ .image }}'] }],
  defects: [aDefect('slow', 'It is slow'), aDefect('unusable-prod', 'Moving')],
  cautions: [{ ...inTask, text: 'Do not use it.' }],
  criteria: { done: 0, total: 1 },
  openCriteria: [
    {
      ...inTask,
      number: 3,
      text: 'It works',
      provable: true,
      provenOn: ['prod'],
    },
  ],
};
const aPreview = (more = {}) => ({
  title: 'A change',
  repository: 'platform',
  revision: 'r1',
  files: [{ path: 'api-readiness.yaml', change: 'changed', diff: '+a: b' }],
  verdicts: ['prod', 'dev'].map(estate => ({
    api,
    kind: 'Bucket',
    estate,
    from: 'usable',
    to: 'blocked',
    reason: 'Marked.',
  })),
  notChecked: [],
  problems: [],
  warnings: [],
  ...more,
});

async function show(element, more = {}) {
  const client = {
    getOwnerActions: async () => ({ mayActOn: [api], pending: [] }),
    listEstates: async () => ({
      items: [anEstate(), anEstate({ name: 'dev' })],
    }),
    previewOwnerAction: jest.fn(async () => aPreview()),
    sendOwnerAction: jest.fn(async () => aPreview({ pullRequest })),
    ...more,
  };
  await renderWith(element, client, { url: '/?item=criterion:T-1/3@0123abcd' });
  return client;
}
const card = (fields, client = {}) =>
  show(<ApiCard id={api} />, { getApi: async () => anApi(fields), ...client });
const press = async name => fireEvent.click(await screen.findByLabelText(name));
const type = (label, value) =>
  fireEvent.change(screen.getByLabelText(label), { target: { value } });
const sendButton = () => screen.getByText(SEND).closest('button');
const SLOW = { timeout: 10_000 };
const see = text => screen.findByText(text, {}, SLOW);
async function send() {
  await waitFor(() => expect(sendButton()).toBeEnabled(), SLOW);
  await act(async () => fireEvent.click(sendButton()));
}
async function sentBy(client) {
  await send();
  await see('Pull request #7 is open');
  return client.sendOwnerAction.mock.calls.at(-1)[0];
}

describe('each action', () => {
  const guessed = {
    key: inTask.recordKey,
    id: 'T-1',
    title: 'A task',
    relation: 'about',
    guessed: true,
  };
  const { recordKey } = inTask;
  it.each([
    [
      ['Tick the criterion: T-1 #3'],
      FULL,
      { type: 'tick-criterion', recordKey, criterion: 3 },
    ],
    [
      ['Lift the mark: Bucket'],
      { unusable: 'Moving' },
      { type: 'lift-unusable' },
    ],
    [
      ['Lift the mark: Moving'],
      FULL,
      { type: 'lift-unusable', defect: 'unusable-prod' },
    ],
    [
      ['Set the fix: It is slow', /^function-buckets/],
      FULL,
      {
        type: 'set-fixed-in',
        defect: 'slow',
        package: 'function-buckets',
        image: IMAGE,
      },
    ],
    [
      ['Set upstream status: It is slow', 'Will not be reported'],
      FULL,
      { type: 'set-upstream', defect: 'slow', status: 'wont-file' },
    ],
    [
      ['Change effect or end date: It is slow', /^Degrades/],
      FULL,
      { type: 'change-defect', defect: 'slow', effect: 'degrades' },
    ],
    [
      ['Settle: the caution in T-1', /^No/],
      FULL,
      {
        type: 'settle-caution',
        recordKey,
        text: 'Do not use it.',
        settled: true,
      },
    ],
    [
      ['Confirm or overrule: the link to T-1', /^No/],
      { records: [guessed] },
      { type: 'set-link', recordKey, linked: false },
    ],
  ])('is sent from the card by %s', async (presses, fields, action) => {
    const client = await card(fields);
    for (const name of presses) await press(name);
    expect(await sentBy(client)).toEqual({
      action: { api, ...action },
      revision: 'r1',
    });
  });

  it('ticks a proof from the queue', async () => {
    const item = {
      id: 'criterion:T-1/3@0123abcd',
      type: 'criterion',
      title: 'It works',
      reasons: ['proof-seen'],
      owners: [],
      apis: [{ id: api, kind: 'Bucket', estates: {} }],
      record: { id: 'T-1', key: recordKey, path: 't-1.md' },
      content: {},
      changes: [],
      reviews: [],
      proof: 'Seen on prod.',
    };
    const client = await show(<ReviewQueue />, {
      listReviews: async () => ({ items: [item] }),
    });
    await press('Tick the criterion: T-1 #3');
    expect((await sentBy(client)).action).toEqual({
      type: 'tick-criterion',
      api,
      recordKey,
      criterion: 3,
    });
  });

  it('removes a defect of two APIs from the chosen one', async () => {
    const apis = [
      { id: api, kind: 'Bucket' },
      { id: 'queues.example.org', kind: 'Queue' },
    ];
    const client = await show(
      <ItemActions item={{ id: 'defect:slow', type: 'defect', apis }} />,
      {
        getApi: async () => anApi(FULL),
        getOwnerActions: async () => ({
          mayActOn: apis.map(({ id }) => id),
          pending: [],
        }),
      },
    );
    await press('Remove: It is slow');
    await see('Choose an API.');
    await press('Queue');
    expect((await sentBy(client)).action).toEqual({
      type: 'lift-unusable',
      api: 'queues.example.org',
      defect: 'slow',
    });
  });

  it('brings back a definition that is set aside', async () => {
    const definitions = ['theirs', api].map(id => ({
      id,
      kind: id,
      group: 'example.org',
      reason: 'Vendored.',
    }));
    const client = await show(<SetAside apis={definitions} />);
    await press('Confirm or overrule: example.org');
    await press(/^Yes/);
    expect((await sentBy(client)).action).toEqual({
      type: 'set-aside',
      api,
      setAside: false,
    });
  });

  it('records an incident for the APIs that are left ticked', async () => {
    const apis = [api, 'theirs.example.org'];
    const draft = {
      id: 'down',
      title: 'It is down',
      effect: 'blocks',
      estates: ['prod'],
      apis,
    };
    const incident = {
      id: 'i',
      estate: 'prod',
      instances: 3,
      cause: 'Down.',
      next: 'Wait.',
      apis,
    };
    const client = await show(
      <Incidents incidents={[incident]} labels={{}} hrefOf={() => '/'} />,
      { draftDefect: async () => draft },
    );
    await press('Record as a defect: the incident on prod');
    await press('theirs.example.org');
    expect((await sentBy(client)).action).toEqual({
      type: 'record-defect',
      from: { incident: 'i' },
      defect: { ...draft, apis: [api] },
    });
  });
});

describe('the dialog', () => {
  async function lift(client) {
    const used = await card({ unusable: 'Moving' }, client);
    await press('Lift the mark: Bucket');
    return used;
  }

  it('asks for what is missing, and sends only what it has shown', async () => {
    const client = await card({});
    await press('Mark unusable: Bucket');
    await press('On some estates');
    await see('Fill in Reason. Choose at least one under Estates.');
    await press('dev');
    type('Reason', 'Moving');
    const verdicts = await screen.findByLabelText(
      'Verdicts that change',
      {},
      SLOW,
    );
    expect(verdicts).toHaveTextContent(
      'Bucket on prod, devUsableBlockedMarked.',
    );
    expect(screen.getByText('+a: b')).toBeVisible();
    expect(sendButton()).toBeEnabled();

    type(/^End date/, '2999-01-31');
    expect(sendButton()).toBeDisabled();
    expect((await sentBy(client)).action).toEqual({
      type: 'mark-unusable',
      api,
      reason: 'Moving',
      estates: ['dev'],
      until: '2999-01-31',
    });
  });

  it('keeps its text when the incident ends', async () => {
    const incident = {
      id: 'i',
      estate: 'prod',
      cause: 'Down.',
      next: 'Wait.',
      apis: [api],
    };
    let setIncidents;
    function Polling() {
      const [incidents, set] = useState([incident]);
      setIncidents = set;
      return <Incidents incidents={incidents} labels={{}} hrefOf={() => '/'} />;
    }
    const client = await show(
      <ActionDialogs>
        <Polling />
      </ActionDialogs>,
      {
        draftDefect: async () => ({
          id: 'down',
          title: 'Down',
          effect: 'notice',
          apis: [api],
        }),
      },
    );
    await press('Record as a defect: the incident on prod');
    await screen.findByLabelText('Title');
    type('Title', 'My words');
    act(() => setIncidents([]));
    expect(screen.queryByText('Incidents')).toBeNull();
    expect((await sentBy(client)).action.defect.title).toBe('My words');
  });

  it('refuses a past end date at its field, and removes one', async () => {
    const client = await card({
      defects: [{ ...aDefect('unusable-prod', 'Moving'), until: '2999-01-01' }],
    });
    await press('Change end date: Moving');
    type(/^End date/, '2020-01-01');
    expect(screen.getByLabelText(/^End date/)).toHaveAccessibleDescription(
      '2020-01-01 is in the past. Choose a later end date.',
    );
    expect(sendButton()).toBeDisabled();
    type(/^End date/, '');
    expect((await sentBy(client)).action).toMatchObject({ until: null });
    expect(client.previewOwnerAction).toHaveBeenCalledTimes(1);
  });

  it('shows input that the backend refuses as a refusal', async () => {
    await lift({ previewOwnerAction: refusal(400) });
    expect(await see('This cannot be sent')).toBeVisible();
  });

  it('does not send what breaks the register', async () => {
    await lift({
      previewOwnerAction: async () =>
        aPreview({
          failure: { code: 'register', message: 'It would break.' },
          problems: [
            { path: 'api-readiness.yaml', line: 4, message: 'Twice.' },
          ],
        }),
    });
    await see('api-readiness.yaml:4');
    expect(sendButton()).toBeDisabled();
  });

  it('says that the file changed, and shows it afresh before it is sent again', async () => {
    const client = await lift({});
    client.sendOwnerAction.mockImplementationOnce(async () => {
      client.previewOwnerAction.mockResolvedValue(aPreview({ revision: 'r2' }));
      return aPreview({ failure: { code: 'changed', message: 'Look again.' } });
    });
    await send();
    await see('The file changed in Git since the preview');
    expect((await sentBy(client)).revision).toBe('r2');
  });

  it('does not claim that nothing was opened when the answer is lost', async () => {
    const client = await lift({});
    client.sendOwnerAction.mockImplementationOnce(refusal(504));
    await send();
    await see('No pull request was confirmed');
    expect((await sentBy(client)).revision).toBe('r1');
  });

  it('offers the text to paste for a criterion in an issue', async () => {
    const manual = {
      reason: 'It is an issue.',
      text: 'The proof.',
      url: 'https://git.example.org/issues/1',
    };
    await lift({ previewOwnerAction: async () => aPreview({ manual }) });
    await see('The proof.');
    expect(screen.getByText('Go to the issue')).toHaveAttribute(
      'href',
      manual.url,
    );
    expect(screen.queryByText(SEND)).toBeNull();
  });
});

it('says where and until when a defect holds', async () => {
  const defects = [
    { ...aDefect('a', 'Now'), estates: ['prod'], until: '2999-01-01' },
    { ...aDefect('b', 'Past'), until: '2020-01-01' },
  ];
  await card({ defects });
  expect((await see('Now')).parentElement).toHaveTextContent(
    'NowBlocks on prodUntil 2999-01-01',
  );
  expect((await see('Past')).parentElement).toHaveTextContent(
    'PastExpired after 2020-01-01',
  );
});

describe('an answer that is not a new pull request', () => {
  async function mark(client) {
    await card({}, client);
    await press(/^Mark unusable/);
    type('Reason', 'Down');
    await send();
  }

  it('says that it has merged already', async () => {
    await mark({
      sendOwnerAction: async () =>
        aPreview({ pullRequest: { ...pullRequest, earlier: 'merged' } }),
    });
    expect(await see('Already merged, as pull request #7')).toBeVisible();
  });

  it.each([
    ['Not confirmed', []],
    [
      'Pull request #7 is open',
      [
        {
          ...pullRequest,
          item: `api:${api}`,
          type: 'mark-unusable',
          author: 'user:default/a',
        },
      ],
    ],
  ])('says %j when the host gave no clear answer', async (title, found) => {
    let pending = [];
    await mark({
      getOwnerActions: async () => ({ mayActOn: [api], pending }),
      async sendOwnerAction() {
        pending = found;
        return aPreview({
          failure: { code: 'unconfirmed', message: 'GitHub answered 502.' },
        });
      },
    });
    expect(await see(title)).toBeVisible();
  });
});

describe('someone who may not act', () => {
  it('sees the open pull request, and no button', async () => {
    const pending = [
      {
        ...pullRequest,
        item: `api:${api}`,
        title: 'Mark it',
        author: 'user:default/guest',
      },
    ];
    await card(FULL, {
      getOwnerActions: async () => ({ mayActOn: [], pending }),
    });
    expect(await see('Pull request #7')).toHaveAttribute(
      'href',
      pullRequest.url,
    );
    expect(
      within(screen.getByRole('region', { name: 'Can I use it?' }))
        .queryAllByRole('button', {
          name: name => !/what it means$|^Tell me when/.test(name),
        })
        .map(({ textContent }) => textContent),
    ).toEqual([]);
  });
});
