import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  choose,
  field,
  press,
  show,
  type,
} from '../../__testUtils__/requestForm';
import { invalidInputs } from './yaml';

describe('the request form', () => {
  it('shows defaults, and leaves them out until they are touched', async () => {
    const sync = field('sync', 'object', {
      default: { target: 'folder' },
      fields: [
        field('target', 'string'),
        field('seconds', 'integer', { default: 300 }),
      ],
    });
    const sent = show([sync]);
    expect([
      screen.getByRole('textbox', { name: 'seconds' }).placeholder,
      sent(),
    ]).toEqual(['Default: 300', {}]);
    await type('seconds', '60');
    expect(sent()).toEqual({ sync: { target: 'folder', seconds: 60 } });
  });

  it('keeps false, 0, an empty item and an empty list', async () => {
    const strings = { item: field('', 'string') };
    const sent = show([
      field('on', 'enum', { options: [true, false], default: true }),
      field('count', 'number'),
      field('tags', 'list', strings),
      field('flows', 'list', strings),
    ]);
    await choose(/Default \(true\)/, 'false');
    await type('count', '0');
    await press('Add an item to tags');
    await press('Make it empty: flows');
    expect(sent()).toStrictEqual({
      on: false,
      count: 0,
      tags: [''],
      flows: [],
    });
  });

  it('sends an optional object only while it is used', async () => {
    const sent = show([
      field('tls', 'object', {
        fields: [field('secret', 'string', { required: true })],
      }),
    ]);
    expect(screen.queryByRole('textbox', { name: /secret/ })).toBeNull();
    await press('Use tls');
    await type(/secret/, 's');
    expect(sent()).toEqual({ tls: { secret: 's' } });
    await press('Leave out tls');
    expect(sent()).toStrictEqual({});
  });

  it('drops the values of a branch that is no longer chosen', async () => {
    const member = field('eks', 'string', {
      onlyWhen: { field: 'cloud', equals: 'EKS' },
    });
    const fields = [
      field('a', 'string'),
      field('b', 'string'),
      field('cloud', 'enum', { options: ['EKS', 'GKE'] }),
      member,
    ];
    const sent = show(fields, {
      choices: [{ branches: [['a'], ['b']], required: true }],
      spec: { a: 'x', cloud: 'EKS', eks: 'y' },
    });
    await choose(/One of a, b/, 'b');
    await type(/^b/, 'z');
    await choose(/EKS/, 'GKE');
    expect(sent()).toStrictEqual({ b: 'z', cloud: 'GKE' });
  });

  it('takes int-or-string, maps and YAML, and loses nothing that it cannot read', async () => {
    const sent = show([
      field('port', 'int-or-string'),
      field('share', 'int-or-string'),
      field('size', 'integer'),
      field('env', 'map', { item: field('', 'string') }),
      field('free', 'yaml'),
    ]);
    await type('port', '80');
    await type('share', '50%');
    await type('size', '5x');
    await type('New key in env', 'KEY{Enter}');
    await type('KEY', '007');
    await type(/free/, 'a: 1');
    expect(sent()).toEqual({
      port: 80,
      share: '50%',
      size: '5x',
      env: { KEY: '007' },
      free: { a: 1 },
    });
    await type(/free/, ': :');
    expect([
      screen.getByRole('textbox', { name: /free/ }).value,
      screen.getByRole('alert').textContent,
      invalidInputs(sent()).map(({ path }) => path),
    ]).toEqual([
      'a: 1: :',
      expect.stringMatching(/^Line 1: Not valid YAML/),
      [['free']],
    ]);

    await userEvent.clear(screen.getByRole('textbox', { name: /free/ }));
    await type(/free/, '"@daily"');
    expect([sent().free, invalidInputs(sent())]).toEqual(['@daily', []]);
  });

  it('says a warning at its field, holds back what is only unfilled, and shows a value that it has no input for', async () => {
    const reasons = [
      {
        code: 'defect',
        effect: 'warns',
        path: 'spec.seconds',
        message: 'It will be raised.',
      },
      {
        code: 'schema',
        effect: 'blocks',
        path: 'spec.url',
        message: 'This is required.',
      },
    ];
    const sent = show([field('seconds', 'integer'), field('url', 'string')], {
      reasons,
      spec: { seconds: 60, old: 1 },
    });
    expect(
      screen.getByRole('textbox', { name: 'seconds' }),
    ).toHaveAccessibleDescription('It will be raised.');
    expect(screen.queryByRole('alert')).toBeNull();
    await press('Remove spec.old');
    expect(sent()).toEqual({ seconds: 60 });
  });
});
