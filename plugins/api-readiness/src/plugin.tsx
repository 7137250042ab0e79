import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  createFormField,
  FormDecoratorBlueprint,
  FormFieldBlueprint,
} from '@backstage/plugin-scaffolder-react/alpha';
import { RiTrafficLightLine } from '@remixicon/react';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { clientFactory } from './api';
import {
  isApiReadinessAvailable,
  isApiReferenceAvailable,
  subjectOf,
  TAB_PATH,
} from './entity';
import type { FieldDefinition } from './fields';
import { rootRouteRef } from './routes';
import { waitForConnection } from './waitForConnection';

const api = ApiBlueprint.make({ params: define => define(clientFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/api-readiness',
    routeRef: rootRouteRef,
    loader: () => import('./components/Page').then(m => <m.Page />),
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
    // An instance gets no tab, because its card shows everything.
    filter: entity => subjectOf(entity) !== undefined,
    loader: () =>
      import('./components/EntityViews').then(m => <m.EntityContent />),
  },
});

const reference = EntityContentBlueprint.make({
  name: 'reference',
  params: {
    path: '/reference',
    title: 'Reference',
    filter: isApiReferenceAvailable,
    loader: () =>
      import('./components/EntityViews').then(m => <m.EntityReference />),
  },
});

const formField = (
  name: string,
  pick: (fields: typeof import('./fields')) => FieldDefinition,
) =>
  FormFieldBlueprint.make({
    name,
    params: {
      field: () =>
        import('./fields').then(fields => createFormField(pick(fields))),
    },
  });

const formFields = [
  formField('estate-picker', fields => fields.estatePickerField),
  formField('override', fields => fields.overrideField),
  formField('request', fields => fields.requestField),
  formField('text', fields => fields.textField),
  formField('manifest', fields => fields.manifestField),
];

const formDecorator = FormDecoratorBlueprint.make({
  name: 'wait-for-connection',
  params: { decorator: waitForConnection },
});

/** The plugin, for the new frontend system. @public */
export default createFrontendPlugin({
  pluginId: API_READINESS_PLUGIN_ID,
  title: 'API Readiness',
  icon: <RiTrafficLightLine />,
  info: { packageJson: () => import('../package.json') },
  routes: { root: rootRouteRef },
  extensions: [
    api,
    page,
    card,
    content,
    reference,
    ...formFields,
    formDecorator,
  ],
});
