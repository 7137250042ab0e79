import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';
import { renderWith } from '../../__testUtils__/render';
import {
  field,
  press,
  show,
  textbox,
  type,
} from '../../__testUtils__/requestForm';
import { CreateField } from './CreateField';
import { RequestInputs } from './RequestInputs';

const formWith = (fields, more = {}) => ({
  apiVersion: 'a.b/v1',
  kind: 'Widget',
  estate: 'prod',
  omitted: [],
  root: field('', 'object', {
    fields: [
      field('metadata', 'object', {
        required: true,
        fields: [field('namespace', 'string', { required: true })],
      }),
      field('spec', 'object', { required: true, fields }),
    ],
  }),
  ...more,
});

async function create(form, client = {}) {
  let sent;
  function Step() {
    const [request, setRequest] = useState();
    sent = request;
    return (
      <CreateField
        formData={request}
        onChange={setRequest}
        uiSchema={{ 'ui:options': { api: 'widgets.a.b' } }}
        formContext={{ formData: { estate: 'prod' } }}
      />
    );
  }
  const getEntities = async () => ({
    items: [{ metadata: { name: 'stack' } }],
  });
  await renderWith(
    <Step />,
    {
      getForm: async () => form,
      getFormAids: async () => ({ namespaces: ['shop'] }),
      preflight: async () => ({ reasons: [] }),
      ...client,
    },
    { apis: [[catalogApiRef, { getEntities }]] },
  );
  await screen.findByRole('button', { name: 'shop' });
  return () => sent;
}

const pick = name => userEvent.click(screen.getByRole('radio', { name }));
const compositions = path => ({
  path,
  default: 'small',
  options: [
    { name: 'large', description: 'Two zones.', labels: { tier: 'l' } },
    { name: 'small', labels: { tier: 's' } },
  ],
});

// jsdom refuses Node's AbortSignal, with which the draft listens.
beforeEach(() => jest.spyOn(window, 'addEventListener').mockImplementation());
afterEach(() => {
  jest.restoreAllMocks();
  window.sessionStorage.clear();
});

describe('the choice of Composition', () => {
  const chosen = { compositionRef: { name: 'large' } };
  it.each([
    [['spec'], chosen],
    [['spec', 'crossplane'], { crossplane: chosen }],
  ])('is written under %j, and taken back', async (path, spec) => {
    const sent = await create(
      formWith([], { compositions: compositions(path) }),
    );
    await pick(/large Two zones.*tier=l/);
    expect(sent().spec).toEqual(spec);
    expect(screen.queryByText(/does not offer it/)).toBeNull();
    await pick(/default/);
    expect(sent().spec).toStrictEqual({});
  });

  it("shows an edited file's selector, which a choice replaces", async () => {
    const policy = { compositionUpdatePolicy: 'Manual' };
    const compositionSelector = { matchLabels: { tier: 's' } };
    const request = {
      spec: { crossplane: { ...policy, compositionSelector } },
    };
    const onChange = jest.fn();
    await renderWith(
      <RequestInputs
        form={formWith([], {
          compositions: compositions(['spec', 'crossplane']),
        })}
        {...{ request, onChange }}
        original={request}
        reasons={[]}
      />,
      {},
    );
    expect(screen.getByRole('radio', { name: /labels tier=s/ })).toBeChecked();
    await pick(/large/);
    expect(onChange).toHaveBeenCalledWith({
      spec: { crossplane: { ...policy, ...chosen } },
    });
  });
});

it("offers the reader's namespaces, the instances in the chosen one, and the usual time", async () => {
  const stacks = [
    { namespace: 'shop', name: 'main' },
    { namespace: 'search', name: 'other' },
  ];
  const refersTo = { api: 'stacks.a.b', label: 'Stack', namespaced: true };
  const sent = await create(
    formWith([field('stack', 'string', { refersTo })]),
    {
      getFormAids: async () => ({
        namespaces: ['shop'],
        usualTime: { seconds: 250, samples: 4 },
      }),
      listInstanceRefs: async ({ namespace }) => ({
        items: stacks.filter(one => !namespace || one.namespace === namespace),
      }),
    },
  );
  expect(screen.getByText(/usually ready/)).toHaveTextContent(
    /about 4 minutes .* last 4 /,
  );
  await screen.findByRole('button', { name: 'other (search)' });
  await press('shop');
  await userEvent.click(await screen.findByRole('button', { name: 'main' }));
  expect(sent()).toMatchObject({
    metadata: { namespace: 'shop' },
    spec: { stack: 'main' },
  });
  await type(/namespace/, '2');
  await screen.findByText(/no Stack that you may see in shop2 on prod/);
  expect(
    screen.getByRole('link', { name: /Request a new Stack/ }),
  ).toHaveAttribute('href', '/create/templates/default/stack');
});

it('fills an open wrapper from a preset, and takes back the one before', async () => {
  const parameters = field('parameters', 'object', {
    isOpen: true,
    fields: ['size', 'zones', 'note'].map(name => field(name, 'string')),
  });
  const presets = [
    { name: 'Small', values: { 'spec.parameters.size': 's' } },
    {
      name: 'Large',
      values: { 'spec.parameters.size': 'l', 'spec.parameters.zones': 'three' },
    },
  ];
  const sent = await create(formWith([parameters], { presets }));
  expect(sent().spec).toEqual({ parameters: {} });
  await type('note', 'mine');
  await press('Large');
  expect(textbox('zones')).toHaveValue('three');
  await press('Small');
  expect(sent().spec).toEqual({ parameters: { size: 's', note: 'mine' } });
});

describe('a shaped form', () => {
  const fields = [
    field('zone', 'string', { placement: 'first', label: 'Zone' }),
    field('size', 'string', { required: true }),
    field('tier', 'string', { placement: 'advanced' }),
    field('debug', 'string', { placement: 'hidden' }),
  ];
  const debug = () => screen.queryByRole('textbox', { name: 'debug' });

  it('puts each field in its place', () => {
    show(fields);
    expect(screen.getAllByRole('textbox').slice(2, 5)).toEqual(
      ['Zone', /size/, 'tier'].map(textbox),
    );
    expect(textbox('tier')).not.toBeVisible();
  });

  it("keeps a hidden field's value through an edit", async () => {
    const sent = show(fields, { spec: { debug: 'on' }, isEdit: true });
    await type('Zone', 'a');
    expect(sent()).toEqual({ zone: 'a', debug: 'on' });
    await userEvent.click(screen.getByText('Advanced (1 set)'));
    await userEvent.clear(debug());
    expect(debug()).toBeVisible();
  });

  it('shows a hidden field once a rule refuses the request', async () => {
    show(fields, {
      reasons: [
        { code: 'rule', effect: 'blocks', path: 'spec', message: 'No.' },
      ],
    });
    expect(debug()).toBeNull();
    await press('Next');
    expect(debug()).not.toBeNull();
  });
});
