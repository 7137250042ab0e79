import { Stepper } from '@backstage/plugin-scaffolder-react/alpha';
import { renderInTestApp } from '@backstage/frontend-test-utils';
import { fireEvent, screen, waitFor } from '@testing-library/react';
import fs from 'node:fs';
import path from 'node:path';
import type { ComponentProps } from 'react';
import { parse } from 'yaml';
import { apiReadinessApiRef } from '../../api';
import { overrideField, textField } from '../../fields';

const SECRET = 'a-credential';
const example = parse(
  fs.readFileSync(
    path.resolve(__dirname, '../../../../../examples/template.yaml'),
    'utf8',
  ),
);
const { name, namespace } = example.spec.parameters[0].properties;
const overrideReason = {
  type: 'string',
  'ui:field': overrideField.name,
  'ui:options': { api: 'a' },
};

async function open() {
  const client = {
    checkText: async (text: string) => ({ holdsCredential: text === SECRET }),
    getApi: async () => ({ estates: { prod: { verdict: 'blocked' } } }),
    getOverride: async () => ({ allowed: true }),
  };
  const properties = { name, namespace, overrideReason };
  const props = {
    manifest: { title: '', steps: [{ title: 'One', schema: { properties } }] },
    extensions: [textField, overrideField],
    initialState: { estate: 'prod' },
    onCreate: async () => {},
  } as unknown as ComponentProps<typeof Stepper>;
  await renderInTestApp(<Stepper {...props} />, {
    apis: [[apiReadinessApiRef, client as never]],
  });
}

async function enter(label: string, value: string) {
  const input = await screen.findByRole('textbox', { name: label });
  fireEvent.change(input, { target: { value } });
  fireEvent.click(screen.getByRole('button', { name: 'Review' }));
  return input;
}

const createButton = () => screen.queryByRole('button', { name: 'Create' });

it.each([
  ['Name', SECRET, /This text contains a credential/],
  ['Name', 'password=hunter2', /never a credential/],
  ['Namespace', SECRET, /This text contains a credential/],
  ['Reason for the override', SECRET, /This text contains a credential/],
])(
  '%s refuses %s there, until it is corrected',
  async (label, text, error) => {
    await open();
    const input = await enter(label, text);
    await waitFor(() =>
      expect(
        input.closest('.rjsf-field-string, .field-string')?.textContent,
      ).toMatch(error),
    );
    expect(createButton()).toBeNull();

    await enter(label, 'orders');
    await waitFor(() => expect(createButton()).not.toBeNull());
  },
  30_000,
);
