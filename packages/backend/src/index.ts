import { createBackend } from '@backstage/backend-defaults';

const backend = createBackend();

backend.add(import('backstage-plugin-api-readiness-backend'));
backend.add(import('backstage-plugin-catalog-backend-module-api-readiness'));
backend.add(import('backstage-plugin-scaffolder-backend-module-api-readiness'));
backend.add(import('backstage-plugin-search-backend-module-api-readiness'));

// What a portal needs around it: the pages, guest sign-in, a catalog, permissions, notifications, signals, MCP, search, clusters and the scaffolder.
backend.add(import('@backstage/plugin-app-backend'));
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-auth-backend-module-guest-provider'));
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(import('./policy'));
backend.add(import('./guestTeams'));
backend.add(import('./sampleHistory'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@backstage/plugin-signals-backend'));
backend.add(import('@backstage/plugin-events-backend'));
backend.add(import('@backstage/plugin-mcp-actions-backend'));
backend.add(import('@backstage/plugin-search-backend'));
backend.add(import('@backstage/plugin-kubernetes-backend'));
backend.add(
  import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
);
backend.add(import('@backstage/plugin-scaffolder-backend'));
backend.add(import('@backstage/plugin-scaffolder-backend-module-github'));
backend.add(import('@backstage/plugin-scaffolder-backend-module-gitlab'));

backend.start();
