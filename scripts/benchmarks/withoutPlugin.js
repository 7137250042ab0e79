// Loaded into the baseline portal's process, which then neither loads nor runs the plugin and its modules.
const { registerHooks } = require('node:module');
const { pathToFileURL } = require('node:url');
const { createBackendFeatureLoader } = require('@backstage/backend-plugin-api');

const OURS = /^backstage-plugin-.*api-readiness[^/]*$|^\.\/sampleHistory$/;

registerHooks({
  resolve: (specifier, context, next) =>
    OURS.test(specifier)
      ? { url: pathToFileURL(__filename).href, shortCircuit: true }
      : next(specifier, context),
});

module.exports = createBackendFeatureLoader({ loader: () => [] });
// The portal's policy compares each permission's type with this.
module.exports.RESOURCE_TYPE_SCOPE = 'none';
