import { database } from 'api-readiness-test-support';
import { apiReadinessDetailsReadPermission } from 'backstage-plugin-api-readiness-common';
import { DEMO, startPlugin } from '../../__testUtils__/backend';
import {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from '../../permissions/rules';

it('points out a name in use, only to those who may see that namespace', async () => {
  const plugin = await startPlugin(DEMO);
  await plugin.sync();
  const [{ apiVersion, kind, spec }] = database('checkout/orders');
  const isWarned = async (namespace, name, estate = 'prod-eu') => {
    const { body } = await plugin.call('post', '/preflight').send({
      estate,
      request: { apiVersion, kind, metadata: { namespace, name }, spec },
    });
    return body.reasons.some(({ code }) => code === 'exists');
  };
  const answers = [
    await isWarned('checkout', 'orders'),
    await isWarned('checkout', 'order'),
    await isWarned('checkout', 'checkout'),
    await isWarned('search', 'orders'),
    await isWarned('checkout', 'orders', 'prod-us'),
  ];
  for (const namespace of ['checkout', 'search']) {
    plugin.policy['api-readiness.details.read'] =
      createApiReadinessConditionalDecision(
        apiReadinessDetailsReadPermission,
        apiReadinessConditions.inNamespace({ namespaces: [namespace] }),
      );
    answers.push(await isWarned('checkout', 'orders'));
  }
  await plugin.backend.stop();
  expect(answers).toEqual([true, false, false, false, false, true, false]);
});
