import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import { samplePolicy } from './samplePolicy';

/** Installs the sample policy of docs/permissions.md. */
export default createBackendModule({
  pluginId: 'permission',
  moduleId: 'sample-policy',
  register(env) {
    env.registerInit({
      deps: {
        policy: policyExtensionPoint,

        userInfo: coreServices.userInfo,
      },
      async init({ policy, userInfo }) {
        policy.setPolicy({
          async handle({ permission }, user) {
            const claims = user
              ? (await userInfo.getUserInfo(user.credentials))
                  .ownershipEntityRefs
              : [];
            return samplePolicy(permission, claims);
          },
        });
      },
    });
  },
});
