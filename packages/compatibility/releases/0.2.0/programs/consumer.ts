// Uses each name that the docs of 0.2.0 show.
import { createBackendModule, type BackendFeature } from '@backstage/backend-plugin-api';
import { createElement } from 'react';
import {
  ApiReadinessEstatePickerExtension,
  ApiReadinessManifestExtension,
  ApiReadinessOverrideExtension,
  ApiReadinessPage,
  ApiReadinessRequestExtension,
  ApiReadinessTextExtension,
  EntityApiReadinessCard,
  EntityApiReadinessContent,
  isApiReadinessAvailable,
} from 'backstage-plugin-api-readiness';
import backend, {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from 'backstage-plugin-api-readiness-backend';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReviewPermission,
} from 'backstage-plugin-api-readiness-common';
import {
  apiReadinessExtensionPoint,
  type Cause,
  type ReadinessCheck,
} from 'backstage-plugin-api-readiness-node';
import catalog from 'backstage-plugin-catalog-backend-module-api-readiness';
import scaffolder from 'backstage-plugin-scaffolder-backend-module-api-readiness';

export { default as frontend } from 'backstage-plugin-api-readiness';

export const features: BackendFeature[] = [backend, catalog, scaffolder];

export const elements = [
  createElement(ApiReadinessPage),
  createElement(ApiReadinessEstatePickerExtension),
  createElement(ApiReadinessOverrideExtension),
  createElement(ApiReadinessRequestExtension),
  createElement(ApiReadinessManifestExtension),
  createElement(ApiReadinessTextExtension),
  createElement(EntityApiReadinessCard),
  createElement(EntityApiReadinessContent),
];

export const hasCard: boolean = isApiReadinessAvailable({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'API',
  metadata: { name: 'buckets.example.org' },
});

export const review = createApiReadinessConditionalDecision(
  apiReadinessReviewPermission,
  apiReadinessConditions.hasNoOwner(),
);

export const details = createApiReadinessConditionalDecision(apiReadinessDetailsReadPermission, {
  anyOf: [
    apiReadinessConditions.inEstate({ estates: ['lab'] }),
    apiReadinessConditions.inNamespace({ namespaces: ['team'] }),
    apiReadinessConditions.isApiOwner({ claims: ['group:default/storage'] }),
  ],
});

const ownership: ReadinessCheck = {
  id: 'ownership',
  run: ({ api }) =>
    api.owner
      ? []
      : [
          {
            code: 'no-owner',
            effect: 'degrades',
            message: 'Nobody owns it.',
            step: { who: 'Platform team', action: 'name its owner in the register.' },
          },
        ],
};

const quota: Cause = {
  id: 'acme/aws-quota',
  pattern: /operation error (?<service>\w+): .{0,200}QuotaExceeded/,
  actor: 'platform',
  summary: 'The AWS account has used up one of its {service} quotas.',
  action: 'Ask the cloud team to raise the {service} quota.',
};

export default createBackendModule({
  pluginId: 'api-readiness',
  moduleId: 'acme',
  register(env) {
    env.registerInit({
      deps: { readiness: apiReadinessExtensionPoint },
      async init({ readiness }) {
        readiness.addCheck(ownership);
        readiness.addCauses([quota]);
        readiness.addRecordSource({ name: 'tracker', hint: 'Check its token.', read: async () => [] });
        readiness.addVendorObserver({
          vendor: 'Example Cloud',
          kinds: [{ group: 'cloud.example.org', kind: 'Store' }],
          fields: {},
          refresh: async () => {},
          viewFrom: estate => ({ revision: estate, reportOn: () => undefined }),
        });
      },
    });
  },
});
