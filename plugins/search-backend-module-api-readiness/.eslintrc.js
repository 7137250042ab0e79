module.exports = require('../../scripts/lib/eslint-layers')(__dirname);
