// The form sends what was typed, and leaves alone what was not touched.
import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  choose,
  field,
  press,
  show,
  textbox,
  type,
} from '../../__testUtils__/requestForm';
import { readText, readYaml, invalidInputs } from './yaml';

jest.setTimeout(120_000);

const strings = { item: field('', 'string') };
const faultOf = value => invalidInputs(value)[0]?.fault;

describe('what is typed', () => {
  it('is read as kubectl reads it', async () => {
    const sent = show([field('free', 'yaml')]);
    await userEvent.click(textbox(/free/));
    await userEvent.paste(
      'a: &a {defaultMode: 0400, optional: yes}\nb: {<<: *a, path: .}',
    );
    const a = { defaultMode: 256, optional: true };
    expect(sent()).toEqual({ free: { a, b: { ...a, path: '.' } } });
  });

  it.each([
    ['id: 9007199254740993', /without changing it/],
    ['9007199254740993: id', /without changing it/],
    ['a: [.inf]', /without changing it/],
    ['a: .nan', /without changing it/],
    ['a: !!binary YQ==', /tag/],
    ['a: 1\n---\nb: 2', /one YAML document/],
    ['a: 1\na: 2', /Line 2/],
  ])('is refused if it cannot be sent as it is: %j', (text, fault) => {
    expect(faultOf(readYaml(text))).toMatch(fault);
  });

  it('is never rounded, or taken for another number', async () => {
    const sent = show([field('id', 'int-or-string')]);
    await type('id', '9007199254740993');
    expect(textbox('id')).toHaveValue('9007199254740993');
    expect(textbox('id')).toHaveAccessibleDescription(/without changing it/);
    await type('id', '{Backspace}');
    expect(sent()).toEqual({ id: 900719925474099 });
    expect(faultOf(readText('0400', field('', 'integer')))).toMatch(/256.*400/);
  });

  it('keeps its lines, and the focus', async () => {
    const sent = show([field('text', 'string')]);
    await userEvent.click(textbox('text'));
    await userEvent.paste('a\nb');
    await userEvent.keyboard('c');
    expect(sent()).toEqual({ text: 'a\nbc' });
    await userEvent.keyboard('{Control>}a{/Control}new text{Enter}');
    expect(textbox('text')).toHaveAccessibleDescription(/ends with a newline/);
    await userEvent.keyboard('more');
    expect(sent()).toEqual({ text: 'new text\nmore' });
  });
});

describe('a change that is undone', () => {
  const drop = field('drop', 'list', strings);
  const parent = (more = {}) =>
    field('capabilities', 'object', {
      default: { drop: ['ALL'], ...more },
      fields: [drop, field('note', 'string')],
    });

  it.each([
    ['its own', { ...drop, default: ['ALL'] }],
    ["its parent's", parent()],
    ["its parent's wider", parent({ note: 'a' })],
  ])('gives a list %s default back', async (_, shown) => {
    const sent = show([shown]);
    await press('Add an item to drop');
    await press('Remove drop 1');
    expect(sent()).toStrictEqual({});
  });

  it("keeps the parent's default for a list while a sibling is changed", async () => {
    const sent = show([parent()]);
    await press('Add an item to drop');
    await type('note', 'x');
    await press('Remove drop 1');
    expect(sent()).toEqual({ capabilities: { drop: ['ALL'], note: 'x' } });
  });

  it('gives an edited request its empty values back', async () => {
    const spec = { drop: [], note: '' };
    const sent = show(
      [{ ...drop, default: ['ALL'] }, field('note', 'string')],
      { spec, isEdit: true },
    );
    await press('Add an item to drop');
    await press('Remove drop 1');
    await type('note', 'x{Backspace}');
    expect(sent()).toStrictEqual(spec);
  });
});

describe('alternatives', () => {
  it('keep the input of a member that came filled in and is cleared', async () => {
    const sent = show([field('a', 'string'), field('b', 'string')], {
      choices: [{ branches: [['a'], ['b']], required: true }],
      spec: { b: 'x' },
    });
    await userEvent.clear(textbox(/^b/));
    await userEvent.keyboard('y');
    expect(sent()).toEqual({ b: 'y' });
  });

  const member = (equals, required) =>
    field(equals.toLowerCase(), 'object', {
      onlyWhen: { field: 'cloud', equals, required },
      fields: [field('region', 'string')],
    });
  const union = [
    field('cloud', 'enum', { options: ['EKS', 'GKE'] }),
    member('EKS', true),
    member('GKE', false),
    field('note', 'string'),
  ];

  it('open a member only if its value needs it', async () => {
    const sent = show(union);
    await choose(/cloud/, 'EKS');
    expect(textbox('region')).toBeVisible();
    expect(screen.queryByRole('button', { name: /eks/ })).toBeNull();
    expect(sent()).toStrictEqual({ cloud: 'EKS', eks: {} });
    await choose(/cloud/, 'GKE');
    expect(sent()).toStrictEqual({ cloud: 'GKE' });
  });

  it('show and keep a member that is set though it is not chosen', async () => {
    const spec = { cloud: 'GKE', eks: { region: 'a' } };
    const sent = show(union, { spec, isEdit: true });
    await type('note', 'x');
    expect(textbox('region')).toHaveValue('a');
    expect(sent()).toEqual({ ...spec, note: 'x' });
  });
});

describe('Next, with errors', () => {
  it('opens and focuses the first, with links to the rest', async () => {
    const refusal = path => ({
      code: 'schema',
      effect: 'blocks',
      path,
      message: 'It is wrong.',
    });
    show([field('size', 'integer')], {
      metadata: { labels: { team: '!' } },
      reasons: ['metadata.labels.team', 'spec.size', 'spec.old'].map(refusal),
      spec: { old: 1 },
    });
    const link = name =>
      within(screen.getByRole('navigation')).getByRole('button', { name });
    await press('Next');
    // An error for a field without an input is shown at the top.
    expect(document.activeElement).toHaveTextContent('spec.old It is wrong.');
    await userEvent.click(link('spec.size'));
    expect(textbox('size')).toHaveFocus();
    expect(textbox('team')).not.toBeVisible();
    await userEvent.click(link('metadata.labels.team'));
    expect(textbox('team')).toBeVisible();
    expect(textbox('team')).toHaveFocus();
  });
});

describe('an edit', () => {
  it('cannot change the name, the namespace or what is immutable and has a value', async () => {
    const immutable = true;
    const spec = { region: 'eu', zones: ['a'], size: 1, hidden: { a: 1 } };
    const sent = show(
      [
        field('region', 'string', { immutable }),
        field('zones', 'list', { ...strings, immutable }),
        field('tier', 'enum', { options: ['a'], default: 'a', immutable }),
        field('unset', 'string', { immutable }),
        field('size', 'integer', { default: 1 }),
      ],
      { spec, metadata: { name: 'w', namespace: 'n' }, isEdit: true },
    );
    for (const [name, why] of [
      [/^name\b/, /a different instance/],
      [/^namespace/, /a different instance/],
      [/^region/, /once it is set/],
      [/^zones/, /once it is set/],
      [/^tier/, /once it is set/],
    ]) {
      expect(textbox(name)).toHaveAttribute('readonly');
      expect(textbox(name)).toHaveAccessibleDescription(why);
    }
    await type('unset', 'xy');
    expect(sent()).toEqual({ ...spec, unset: 'xy' });
    expect(screen.getByText(/stays unchanged/)).toHaveTextContent(
      'spec.hidden',
    );
  });
});
