import {
  createApiFactory,
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { clientFactory } from './api';
import { rootRouteRef } from './routes';

/** The plugin, for apps on `@backstage/core-plugin-api`. @public */
export const apiReadinessPlugin = createPlugin({
  id: API_READINESS_PLUGIN_ID,
  apis: [createApiFactory(clientFactory)],
  routes: { root: rootRouteRef },
});

/** The overview, the review queue and the other pages, for apps on `@backstage/core-plugin-api`. @public */
export const ApiReadinessPage = apiReadinessPlugin.provide(
  createRoutableExtension({
    name: 'ApiReadinessPage',
    mountPoint: rootRouteRef,
    component: () => import('./components/Page').then(m => m.PageWithHeader),
  }),
);

/** The card of an API, an estate or an instance, for apps on `@backstage/core-plugin-api`. @public */
export const EntityApiReadinessCard = apiReadinessPlugin.provide(
  createComponentExtension({
    name: 'EntityApiReadinessCard',
    component: {
      lazy: () => import('./components/EntityViews').then(m => m.EntityCard),
    },
  }),
);

/** The entity tab, for apps on `@backstage/core-plugin-api`. The card links to it at `/readiness`. @public */
export const EntityApiReadinessContent = apiReadinessPlugin.provide(
  createComponentExtension({
    name: 'EntityApiReadinessContent',
    component: {
      lazy: () => import('./components/EntityViews').then(m => m.EntityContent),
    },
  }),
);

/** The Reference tab of an API, for apps on `@backstage/core-plugin-api`. @public */
export const EntityApiReferenceContent = apiReadinessPlugin.provide(
  createComponentExtension({
    name: 'EntityApiReferenceContent',
    component: {
      lazy: () =>
        import('./components/EntityViews').then(m => m.EntityReference),
    },
  }),
);
