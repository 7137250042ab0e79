import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { refusal, renderWith } from '../../__testUtils__/render';
import { TellMeButton } from './TellMeButton';

function show(verdict: string, { enabled = true, first = [], ...client } = {}) {
  const watched = new Set<string>(first);
  return renderWith(<TellMeButton api="a" estate="eu" verdict={verdict} />, {
    getWatches: async () => ({ enabled, estates: [...watched] }),
    setWatch: async (_, { estate, watching }) =>
      watching ? watched.add(estate) : watched.delete(estate),
    ...client,
  });
}

const press = async (name: RegExp) =>
  userEvent.click(await screen.findByRole('button', { name }));

describe('Tell me when it works', () => {
  it('can be asked for, and cancelled', async () => {
    await show('blocked', { first: ['us'] });
    await press(/Tell me when it works/);
    await screen.findByText(/notified when you can request it on eu/);
    await press(/Cancel the notification/);
    expect(await screen.findByText('Tell me when it works')).toBeVisible();
  });

  it('can be cancelled while the verdict is unknown', async () => {
    await show('unknown', { first: ['eu'] });
    expect(screen.getByRole('button')).toHaveTextContent('Cancel');
  });

  it.each([
    ['usable', true],
    ['unknown', true],
    ['blocked', false],
  ])(
    'is hidden when %s, with notifications on: %s',
    async (verdict, enabled) => {
      await show(verdict, { enabled });
      expect(screen.queryByRole('button')).toBeNull();
    },
  );

  it('says when it could not be saved', async () => {
    await show('not-installed', { setWatch: refusal(500) });
    await press(/Tell me/);
    expect(await screen.findByText(/could not be saved/)).toBeVisible();
  });
});
