import {
  ApiBlueprint,
  createFrontendPlugin,
  createRouteRef,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import { RiTrafficLightLine } from '@remixicon/react';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { clientFactory } from './api';
import { isApiReadinessAvailable, TAB_PATH } from './entity';

const rootRouteRef = createRouteRef();

const api = ApiBlueprint.make({ params: define => define(clientFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/api-readiness',
    routeRef: rootRouteRef,
    loader: () =>
      import('./components/overview/OverviewPage').then(m => (
        <m.OverviewPage />
      )),
  },
});

const card = EntityCardBlueprint.make({
  params: {
    type: 'content',
    filter: isApiReadinessAvailable,
    loader: () =>
      import('./components/EntityViews').then(m => <m.EntityCard />),
  },
});

const content = EntityContentBlueprint.make({
  params: {
    path: TAB_PATH,
    title: 'Readiness',
    filter: isApiReadinessAvailable,
    loader: () =>
      import('./components/EntityViews').then(m => <m.EntityContent />),
  },
});

/** The plugin, for the new frontend system. @public */
export default createFrontendPlugin({
  pluginId: API_READINESS_PLUGIN_ID,
  title: 'API Readiness',
  icon: <RiTrafficLightLine />,
  info: { packageJson: () => import('../package.json') },
  routes: { root: rootRouteRef },
  extensions: [api, page, card, content],
});
