import { createBackendModule } from '@backstage/backend-plugin-api';
import { apiReadinessExtensionPoint } from 'backstage-plugin-api-readiness-node';
import { causes, checks } from './rules';

export const apiReadinessModuleExample = createBackendModule({
  pluginId: 'api-readiness',
  moduleId: 'example',
  register(env) {
    env.registerInit({
      deps: { readiness: apiReadinessExtensionPoint },
      async init({ readiness }) {
        for (const check of checks) readiness.addCheck(check);
        readiness.addCauses(causes);
      },
    });
  },
});
