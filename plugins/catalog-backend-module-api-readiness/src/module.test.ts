import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { catalogModuleApiReadiness } from './module';

describe('catalogModuleApiReadiness', () => {
  it.each([
    [{ template: false }, 'apiReadiness.catalog.template'],
    [{ namespace: 'Not A Label' }, 'apiReadiness.catalog.namespace'],
    [{ instances: { api: [] } }, 'apiReadiness.catalog.instances.api'],
    [{ instances: { tenants: [] } }, 'apiReadiness.catalog.instances.tenants'],
  ])(
    'stops start-up on %j, and names the key',
    async (catalog, key) => {
      await expect(
        startTestBackend({
          extensionPoints: [[catalogProcessingExtensionPoint, {}]],
          features: [
            catalogModuleApiReadiness,
            mockServices.rootConfig.factory({
              data: { apiReadiness: { catalog } },
            }),
          ],
        }),
      ).rejects.toThrow(key);
    },
    60_000,
  );
});
