import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { DEMO, memberOf, startPlugin } from '../../__testUtils__/backend';

it("offers the namespaces of the caller's teams, where they may request", async () => {
  const groups: string[] = [];
  const plugin = await startPlugin(
    {
      ...DEMO,
      admins: [],
      tenants: [{ owner: 'group:default/billing', namespaces: ['payments'] }],
    },
    { features: [memberOf(groups)] },
  );
  await plugin.sync();
  async function namespacesOf(...names: string[]) {
    groups.splice(0, Infinity, ...names.map(name => `group:default/${name}`));
    const aids = await plugin.get(
      '/apis/postgresdatabases.platform.example.org/form/aids?estate=prod-eu',
    );
    return aids.namespaces;
  }
  const answers = [
    await namespacesOf('billing', 'checkout', 'book-club'),
    await namespacesOf('newcomers', 'all_staff', 'payments'),
    await namespacesOf(),
  ];
  plugin.policy['api-readiness.create'] = { result: AuthorizeResult.DENY };
  answers.push(await namespacesOf('billing'));
  await plugin.backend.stop();
  expect(answers).toEqual([['checkout', 'payments'], [], [], []]);
});
