import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';
import { refusal, renderWith } from '../../__testUtils__/render';
import { field } from '../../__testUtils__/requestForm';
import { CreateField } from '../request/CreateField';
import { Reference } from './Reference';

const row = (path: string, more = {}) => ({
  path,
  type: 'string',
  required: false,
  hints: [],
  rules: [],
  ...more,
});
const example = {
  id: 'abc',
  source: { path: 'examples/small.yaml' },
  manifest:
    'apiVersion: a.b/v1\nkind: Widget\nmetadata: { name: demo }\nspec: { size: small }\n',
  complete: true,
  reasons: [],
};
const aReference = (more = {}) => ({
  apiVersion: 'a.b/v1',
  kind: 'Widget',
  estate: 'prod',
  estates: ['prod', 'staging'],
  rules: [],
  notes: [],
  fields: [],
  examples: [example],
  ...more,
});
const getEntities = async () => ({ items: [{ metadata: { name: 'widget' } }] });
const show = (getReference, url = '/') =>
  renderWith(
    <Reference api="widgets" />,
    { getReference },
    { url, apis: [[catalogApiRef, { getEntities }]] },
  );
const rows = () =>
  within(screen.getByLabelText('Fields', { selector: 'ul' }))
    .getAllByText(/./, { selector: 'code > strong' })
    .map(name => name.textContent);

describe('the Reference tab', () => {
  it('shows a field with all that is known of it', async () => {
    const size = row('spec.size', {
      default: false,
      hints: ['1 to 9'],
      notes: [{ type: 'defect', text: 'It leaks.', blocks: true }],
      differences: [{ estates: ['staging'], text: 'No default.' }],
    });
    await show(async () => aReference({ fields: [size] }));
    expect(screen.getByRole('list', { name: 'Fields' })).toHaveTextContent(
      /spec.size.*Defaultfalse.*1 to 9.*Blocking defectIt leaks.*On staging: No default/,
    );
  });

  it('draws only some of a thousand fields, and finds any of them', async () => {
    const fields = Array.from({ length: 1000 }, (_, n) => row(`spec.f${n}`));
    await show(async () => aReference({ fields }));
    expect(rows()).toHaveLength(50);
    await userEvent.click(screen.getByLabelText('Find a field'));
    await userEvent.paste('F987');
    await screen.findByText(/^1 of 1,?000 fields/);
    expect(rows()).toEqual(['f987']);
  });

  it('does not call a field always required if its parent is optional', async () => {
    const required = true;
    const fields = [
      row('spec', { required }),
      row('spec.size', { required }),
      row('spec.users'),
      row('spec.users[].name', { required }),
    ];
    await show(async () => aReference({ fields }), '/?show=required');
    expect(rows()).toEqual(['spec', 'size']);
  });

  it("marks an incomplete example, and links to the form by the example's id", async () => {
    const reasons = [{ path: 'spec.size', message: 'It is too small.' }];
    const examples = [{ ...example, complete: false, reasons }];
    await show(async () => aReference({ examples }));
    expect(screen.getByRole('region', { name: 'Example' })).toHaveTextContent(
      /Incomplete.*spec.size: It is too small/,
    );
    expect(
      await screen.findByRole('link', { name: 'Start the form from it' }),
    ).toHaveAttribute('href', '/create/templates/default/widget?example=abc');
  });

  it.each([
    ['staging', 'staging'],
    ['gone', 'prod'],
  ])('with the estate %s in its URL, shows %s', async (asked, shown) => {
    await show(
      async (_, estate = 'prod') => aReference({ estate }),
      `/?estate=${asked}`,
    );
    expect(await screen.findByText(RegExp(`as ${shown} serves`))).toBeVisible();
  });

  it('says so if the schema is not known', async () => {
    await show(refusal(404));
    expect(screen.getByText(/has not been seen/)).toBeVisible();
  });
});

describe('a form that starts from an example', () => {
  const group = (name: string, child: string) =>
    field(name, 'object', { required: true, fields: [field(child, 'string')] });
  const root = field('', 'object', {
    fields: [group('metadata', 'name'), group('spec', 'size')],
  });
  function Form() {
    const [request, setRequest] = useState();
    return (
      <CreateField
        formData={request}
        onChange={setRequest}
        uiSchema={{ 'ui:options': { api: 'widgets' } }}
        formContext={{ formData: { estate: 'prod' } }}
      />
    );
  }
  const start = (id: string) =>
    renderWith(
      <Form />,
      {
        getReference: async () => aReference(),
        getForm: async () => ({ ...aReference(), root, omitted: [] }),
        preflight: async () => ({ allowed: true, reasons: [] }),
      },
      { url: `/?example=${id}` },
    );

  it('has its values, but not its name', async () => {
    await start('abc');
    expect(await screen.findByDisplayValue('small')).toBeVisible();
    expect(screen.queryByDisplayValue('demo')).toBeNull();
  });

  it('is empty, and says why, if the example is gone', async () => {
    await start('old');
    expect(
      await screen.findByText(/example could not be loaded/),
    ).toBeVisible();
    expect(await screen.findByRole('textbox', { name: /size/i })).toHaveValue(
      '',
    );
  });
});
