// Only the engine's ecosystems/ may know a framework by name. Other code asks frameworkOf(api).
const message =
  'Only ecosystems/ may name a framework. Ask frameworkOf(api), or add to the Framework interface.';
const OWN_GROUPS = '/(pkg|apiextensions|rbac)\\.crossplane\\.io|kro\\.run/';

const selectors = [
  'Literal[value=/^(xrd|kro|crossplane)$/]',
  // An observed item's type "crd" means any CRD on an estate, and not the framework.
  'BinaryExpression[left.object.name!="item"] > Literal[value="crd"]',
  ':matches(Property, SwitchCase, ArrayExpression) > Literal[value="crd"]',
  `Literal[value=${OWN_GROUPS}]`,
  `TemplateElement[value.raw=${OWN_GROUPS}]`,
  'ImportDeclaration[source.value=/ecosystems\\u002F(crossplane|crd|kro)(\\u002F|$)/]',
];

/** An ESLint override. The rule is added to Backstage's own uses of it. */
module.exports = inherited => ({
  files: ['src/**/*.{ts,tsx}'],
  excludedFiles: [
    '**/*.test.*',
    '**/__testUtils__/**',
    'src/ecosystems/**',
    // Tables of third-party error messages, and the list of types itself.
    'src/verdicts/causes/**',
    'src/schemas/api.ts',
  ],
  rules: {
    'no-restricted-syntax': [
      'error',
      ...inherited,
      ...selectors.map(selector => ({ selector, message })),
    ],
  },
});
