// Loaded into the portal's process. Adds the baseline: a route that makes one permission check, and does nothing else.
const { isMainThread } = require('node:worker_threads');

if (isMainThread) {
  const defaults = require('@backstage/backend-defaults');
  const {
    coreServices: { httpAuth, httpRouter, permissions },
    createBackendPlugin,
  } = require('@backstage/backend-plugin-api');

  const permission = { type: 'basic', name: 'bench.read', attributes: {} };
  const plugin = createBackendPlugin({
    pluginId: 'checked',
    register: env =>
      env.registerInit({
        deps: { httpAuth, httpRouter, permissions },
        init: async core =>
          core.httpRouter.use(async (request, response, next) => {
            try {
              const credentials = await core.httpAuth.credentials(request);
              response.json(
                await core.permissions.authorize([{ permission }], {
                  credentials,
                }),
              );
            } catch (error) {
              next(error);
            }
          }),
      }),
  });
  const { createBackend } = defaults;
  defaults.createBackend = () => {
    const backend = createBackend();
    backend.add(plugin);
    return backend;
  };
}
