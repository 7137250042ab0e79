// Each package has its own config, made by scripts/lib/eslint-layers.js.
module.exports = {
  root: true,
  overrides: [
    {
      files: ['scripts/**/*.js'],
      extends: ['eslint:recommended'],
      env: { node: true, es2024: true },
    },
  ],
};
