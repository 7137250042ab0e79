import { scmAuthApiRef } from '@backstage/integration-react';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import {
  SecretsContextProvider,
  useTemplateSecrets,
} from '@backstage/plugin-scaffolder-react';
import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  anApi,
  anEstate,
  readiness,
  renderWith,
} from '../../__testUtils__/render';
import { InstanceActions } from './InstanceActions';
import { OverrideReason } from './OverrideReason';
import { UserToken } from './UserToken';

const url = 'https://git.example.org/acme/gitops';
const withRepository = (needsUserToken = false) => ({
  getEstate: async () =>
    anEstate({
      requestsGoTo: 'github',
      requestsRepository: { url, needsUserToken },
    }),
});
const withoutRepository = { getEstate: async () => anEstate() };

describe("the user's token", () => {
  const Secrets = () => (
    <p>Secrets: {Object.values(useTemplateSecrets().secrets)}</p>
  );
  const show = (client, getCredentials) =>
    renderWith(
      <SecretsContextProvider>
        <UserToken estate="prod" />
        <Secrets />
      </SecretsContextProvider>,
      client,
      { apis: [[scmAuthApiRef, { getCredentials }]] },
    );

  it('becomes a task secret, and is asked for again after a refusal', async () => {
    const getCredentials = jest
      .fn()
      .mockRejectedValueOnce(new Error('The popup was closed'))
      .mockResolvedValue({ token: 'mine' });
    await show(withRepository(true), getCredentials);
    expect(await screen.findByRole('alert')).toHaveTextContent(
      /Sign in to git.example.org.*The popup was closed/,
    );
    await userEvent.click(screen.getByRole('button', { name: 'Sign in' }));
    await screen.findByText('Secrets: mine');
    expect(getCredentials).toHaveBeenLastCalledWith({
      url,
      additionalScope: { repoWrite: true },
    });
  });

  it('is not asked for where the portal has its own', async () => {
    const getCredentials = jest.fn();
    await show(withRepository(), getCredentials);
    expect(getCredentials).not.toHaveBeenCalled();
  });
});

describe.each([
  ['with', withRepository(), true],
  ['without', withoutRepository, false],
])('on an estate %s a repository', (_, client, hasOne) => {
  it(`Edit and Delete are offered: ${hasOne}`, async () => {
    const getEntities = async () => ({ items: [{ metadata: { name: 't' } }] });
    await renderWith(
      <InstanceActions instance={{ api: 'a', estate: 'prod', name: 'b' }} />,
      client,
      { apis: [[catalogApiRef, { getEntities }]] },
    );
    expect(screen.queryAllByRole('link')).toHaveLength(hasOne ? 2 : 0);
  });

  it(`the override's hint speaks of a pull request: ${hasOne}`, async () => {
    await renderWith(
      <OverrideReason
        uiSchema={{ 'ui:options': { api: 'a' } }}
        formContext={{ formData: { estate: 'prod' } }}
      />,
      {
        ...client,
        getApi: async () => anApi({ estates: { prod: readiness('blocked') } }),
        getOverride: async () => ({ allowed: true }),
      },
    );
    const hint = await screen.findByText(/Your reason is audited/);
    expect(hint.textContent.includes('pull request')).toBe(hasOne);
  });
});
