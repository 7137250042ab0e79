import { act, screen, waitFor } from '@testing-library/react';
import { anEstate, renderWith } from '../../__testUtils__/render';
import { field } from '../../__testUtils__/requestForm';
import { useSavedDraft } from './draft';
import { ManifestStep } from './ManifestStep';
import { RequestField } from './RequestField';

const API = 'widgets.a.b';
const FORM_PAGE = '/create/templates/default/widgets';
const request = {
  metadata: { name: 'w' },
  spec: { public: false, users: [{ name: 'a', roles: ['read'] }] },
  apiVersion: 'a.b/v1alpha1',
  kind: 'Widget',
};
const client = {
  getEstate: async () => anEstate(),
  preflight: async () => ({ api: API, reasons: [], manifest: 'kind: Widget' }),
};
const uiSchema = { 'ui:options': { api: API } };
const formContext = { formData: { estate: 'prod', request } };
const goTo = (url: string) => window.history.pushState({}, '', url);
const pause = () => act(() => new Promise(done => setTimeout(done, 250)));

/** What a form that is opened now would restore. */
async function draftOf(answers: object) {
  let draft;
  function Probe() {
    draft = useSavedDraft(answers);
    return null;
  }
  (await renderWith(<Probe />, client)).unmount();
  return draft;
}

beforeEach(() => {
  window.sessionStorage.clear();
  goTo(FORM_PAGE);
});

describe('after the last step', () => {
  it.each([
    ['Back, or Review', FORM_PAGE, true],
    ['a visit to the catalog', '/catalog', true],
    ['a visit to the list of tasks', '/create/tasks', true],
    ['Create', '/create/tasks/0b9e', false],
  ])('%s leads to %s, and the draft is kept: %s', async (_, url, isKept) => {
    const step = <ManifestStep {...{ uiSchema, formContext }} />;
    (await renderWith(step, client)).unmount();
    goTo(url);
    await pause();
    expect(await draftOf({ api: API })).toEqual(
      isKept ? { estate: 'prod', request } : undefined,
    );
  });

  it.each([
    [
      'array',
      [
        'apiVersion: a.b/v1alpha1',
        'kind: Widget',
        'metadata:',
        '··name: w',
        'spec:',
        '··public: false',
        '··users:',
        '····-·name: a',
        '······roles:',
        '········-·read',
      ].map(line => line.replaceAll('·', '\u2002')),
    ],
    ['string', undefined],
  ])(
    "Review gets the manifest's lines only from an array: %s",
    async (type, lines) => {
      const onChange = jest.fn();
      await renderWith(
        <ManifestStep
          {...{ uiSchema, formContext, onChange }}
          schema={{ type }}
        />,
        client,
      );
      expect(onChange.mock.lastCall?.[0]).toEqual(lines);
    },
  );
});

describe('an edit', () => {
  const identity = { api: API, estate: 'prod', name: 'w' };
  const change = { revision: 'r1', request };
  const edit = (
    <RequestField
      uiSchema={{ 'ui:options': { operation: 'edit' } }}
      formContext={{ formData: { ...identity, change } }}
    />
  );

  it('after Start Over moves its entries from the URL to the draft, even while Git is down', async () => {
    const formData = JSON.stringify({ ...identity, change });
    goTo(`${FORM_PAGE}?${new URLSearchParams({ formData })}`);
    await renderWith(edit, {
      ...client,
      getRequestSource: () => Promise.reject(new Error('No answer')),
    });
    await waitFor(() =>
      expect(new URLSearchParams(window.location.search).get('formData')).toBe(
        JSON.stringify(identity),
      ),
    );
    expect(await draftOf(identity)).toEqual({ estate: 'prod', ...change });
  });

  it("has the form of its file's version", async () => {
    const FIELDS = { v1alpha1: 'public', v1: 'visibility' };
    await renderWith(edit, {
      ...client,
      getRequestSource: async () => ({ ...change, path: 'w.yaml' }),
      previewRequest: async () => ({ reasons: [], files: [] }),
      getForm: async (_api, _estate, { version = 'v1' } = {}) => ({
        omitted: [],
        root: field('', 'object', {
          fields: [
            field('metadata', 'object'),
            field('spec', 'object', {
              fields: [field(FIELDS[version], 'string')],
            }),
          ],
        }),
      }),
    });
    expect(await screen.findByRole('textbox', { name: 'public' })).toHaveValue(
      'false',
    );
  });
});
