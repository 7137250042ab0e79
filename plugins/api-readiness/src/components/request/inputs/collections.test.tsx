import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  field,
  press,
  show,
  textbox,
  type,
} from '../../../__testUtils__/requestForm';

describe("a map's new key", () => {
  const showMap = () =>
    show([field('tags', 'map', { item: field('', 'string') })]);

  it('moves nothing in the middle of a click, and is there when the click lands', async () => {
    const sent = showMap();
    await type('New key in tags', 'team');
    const target = screen.getByRole('button', { name: 'Next' });
    let atClick: unknown;
    target.addEventListener('click', () => {
      atClick = sent();
    });
    const user = userEvent.setup();
    await user.pointer({ keys: '[MouseLeft>]', target });
    expect(screen.queryByRole('textbox', { name: 'team' })).toBeNull();
    await user.pointer('[/MouseLeft]');
    expect(atClick).toEqual({ tags: { team: '' } });
  });

  it('is added at once when the keyboard leaves it', async () => {
    const sent = showMap();
    await type('New key in tags', 'team{Tab}');
    expect(sent()).toEqual({ tags: { team: '' } });
  });
});

it("a removed item's choice does not pass to the next item", async () => {
  const item = field('', 'object', {
    fields: ['name', 'git', 'image'].map(name => field(name, 'string')),
    choices: [{ branches: [['git'], ['image']], required: true }],
  });
  const sent = show([field('sources', 'list', { item })], {
    spec: { sources: [{ name: 'a' }, { name: 'b' }, { name: 'c' }] },
  });
  const pick = async (group: string, name: string) => {
    await userEvent.click(
      within(screen.getByRole('group', { name: group })).getByRole('button', {
        name: /One of/,
      }),
    );
    await userEvent.click(await screen.findByRole('option', { name }));
  };
  await pick('sources 1', 'git');
  await pick('sources 3', 'image');
  await press('Remove sources 1');
  expect(screen.queryByRole('textbox', { name: /^git/ })).toBeNull();
  expect(screen.getByRole('group', { name: 'sources 2' })).toContainElement(
    textbox(/^image/),
  );
  expect(screen.getByRole('group', { name: 'sources' })).toHaveFocus();
  expect(sent()).toEqual({ sources: [{ name: 'b' }, { name: 'c' }] });
});
