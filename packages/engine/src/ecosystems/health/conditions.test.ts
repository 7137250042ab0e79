import { readConditions } from './conditions';

it.each([
  ['BackendNotFound', 'Service shop/web not found.', 'waiting'],
  ['InvalidCertificateRef', 'Secret shop/tls does not exist.', 'waiting'],
  ['InvalidCertificateRef', 'Secret shop/tls holds no valid key.', 'errors'],
  ['RefNotPermitted', 'A ReferenceGrant was not found.', 'errors'],
])('puts ResolvedRefs=False (%s: %s) among %s', (reason, message, list) => {
  const condition = { type: 'ResolvedRefs', status: 'False', reason, message };
  expect(readConditions([condition])).toMatchObject({
    errors: [],
    waiting: [],
    [list]: [condition],
  });
});
