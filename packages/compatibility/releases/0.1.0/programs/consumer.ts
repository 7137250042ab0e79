// Uses each name that the docs of 0.1.0 show.
import type { BackendFeature } from '@backstage/backend-plugin-api';
import { createElement } from 'react';
import {
  ApiReadinessEstatePickerExtension,
  ApiReadinessManifestExtension,
  ApiReadinessOverrideExtension,
  ApiReadinessPage,
  ApiReadinessRequestExtension,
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
  createElement(EntityApiReadinessCard),
  createElement(EntityApiReadinessContent),
];

export const hasCard: boolean = isApiReadinessAvailable({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'API',
  metadata: { name: 'buckets.example.org' },
});

export const review: string = apiReadinessReviewPermission.name;

export const details = createApiReadinessConditionalDecision(apiReadinessDetailsReadPermission, {
  anyOf: [
    apiReadinessConditions.inEstate({ estates: ['lab'] }),
    apiReadinessConditions.inNamespace({ namespaces: ['team'] }),
    apiReadinessConditions.isApiOwner({ claims: ['group:default/storage'] }),
  ],
});
