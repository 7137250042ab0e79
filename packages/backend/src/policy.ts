import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  isPermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from 'backstage-plugin-api-readiness-backend';
import { apiReadinessReviewPermission } from 'backstage-plugin-api-readiness-common';

/** Only an API's owner reviews, or anyone if it has none. Everything else is allowed, and the plugin itself keeps changes to Git to the owner. */
export default createBackendModule({
  pluginId: 'permission',
  moduleId: 'owners-review',
  register(env) {
    env.registerInit({
      deps: {
        policy: policyExtensionPoint,
        config: coreServices.rootConfig,
        userInfo: coreServices.userInfo,
      },
      async init({ policy, config, userInfo }) {
        // On your own platform, the guest also reviews what single users own.
        const anyoneReviews = config.getOptionalBoolean('demo.anyoneReviews');
        policy.setPolicy({
          async handle({ permission }, user) {
            if (
              anyoneReviews ||
              !isPermission(permission, apiReadinessReviewPermission)
            )
              return { result: AuthorizeResult.ALLOW };
            const claims = user
              ? (await userInfo.getUserInfo(user.credentials))
                  .ownershipEntityRefs
              : [];
            return createApiReadinessConditionalDecision(
              apiReadinessReviewPermission,
              {
                anyOf: [
                  apiReadinessConditions.isApiOwner({ claims }),
                  apiReadinessConditions.hasNoOwner(),
                ],
              },
            );
          },
        });
      },
    });
  },
});
