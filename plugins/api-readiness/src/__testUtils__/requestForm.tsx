import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import type {
  FormChoice,
  FormField,
  PreflightReason,
} from 'backstage-plugin-api-readiness-common';
import { useState } from 'react';
import { RequestInputs } from '../components/request/RequestInputs';
import { valuesOf, type Values } from '../components/request/values';

export const field = (
  name: string,
  kind: FormField['type'],
  more: Partial<FormField> = {},
): FormField => ({ name, type: kind, required: false, hints: [], ...more });

interface Options {
  reasons?: PreflightReason[];
  isEdit?: boolean;
}

/** Shows a form with a Next button, and returns a way to read what it would send. */
export function showRequest(
  root: FormField,
  first: Values,
  { reasons = [], isEdit }: Options = {},
): () => Values {
  let sent = first;
  function Form() {
    const [request, setRequest] = useState(first);
    const [wasSubmitted, setSubmitted] = useState(false);
    sent = request;
    return (
      <>
        <RequestInputs
          form={{ apiVersion: 'a.b/v1', kind: 'Widget', root, omitted: [] }}
          request={request}
          original={isEdit ? first : undefined}
          reasons={reasons}
          wasSubmitted={wasSubmitted}
          onChange={next => setRequest(valuesOf(next))}
        />
        <button onClick={() => setSubmitted(true)}>Next</button>
      </>
    );
  }
  render(<Form />);
  return () => sent;
}

/** Like `showRequest`, for a form whose `spec` has these fields. */
export function show(
  fields: FormField[],
  {
    choices = [],
    spec = {},
    metadata = {},
    ...options
  }: Options & {
    choices?: FormChoice[];
    spec?: Values;
    metadata?: Values;
  } = {},
): () => unknown {
  const root = field('', 'object', {
    fields: [
      field('metadata', 'object', {
        required: true,
        fields: [
          field('name', 'string', { required: true }),
          field('namespace', 'string', { required: true }),
          field('labels', 'map', { item: field('', 'string') }),
        ],
      }),
      field('spec', 'object', { required: true, fields, choices }),
    ],
  });
  const sent = showRequest(root, { metadata, spec }, options);
  return () => sent().spec;
}

type Name = string | RegExp;

export const textbox = (name: Name) => screen.getByRole('textbox', { name });
export const type = (name: Name, text: string) =>
  userEvent.type(textbox(name), text);
export const press = (name: Name) =>
  userEvent.click(screen.getByRole('button', { name }));
export async function choose(name: Name, option: Name): Promise<void> {
  await press(name);
  await userEvent.click(await screen.findByRole('option', { name: option }));
}
