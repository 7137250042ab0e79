import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { field, showRequest } from '../../../__testUtils__/requestForm';

it('lets the requester say that a value is a name, and take that back', async () => {
  const strings = ['apiKey', 'password'].map(name => field(name, 'string'));
  const root = field('', 'object', {
    fields: [
      field('metadata', 'object', {
        fields: [field('annotations', 'map', { item: field('', 'string') })],
      }),
      field('spec', 'object', { fields: strings }),
    ],
  });
  const refusal = {
    code: 'credential-literal',
    effect: 'blocks',
    message: 'No.',
  } as const;
  const sent = showRequest(
    root,
    { metadata: {}, spec: { apiKey: 'a', password: 'b' } },
    {
      reasons: [
        { ...refusal, path: 'spec.apiKey', mayBeName: true },
        { ...refusal, path: 'spec.password' },
      ],
    },
  );
  expect(screen.getAllByRole('checkbox')).toHaveLength(1);
  const toggle = () =>
    userEvent.click(
      screen.getByRole('checkbox', { name: /spec.apiKey is a name/ }),
    );
  await toggle();
  expect(sent().metadata).toEqual({
    annotations: { 'api-readiness/names': 'spec.apiKey' },
  });
  await toggle();
  expect(sent().metadata).toEqual({});
});
