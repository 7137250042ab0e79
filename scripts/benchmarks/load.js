// Lets the benchmarks use the project's TypeScript as it is.
require('@backstage/cli/config/nodeTransform.cjs');
const path = require('node:path');

module.exports = file => require(path.resolve(__dirname, '../..', file));
