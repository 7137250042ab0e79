import { readVersions } from './definitionParts';

it('drops keywords that have no value, and keeps a null inside a default', () => {
  const properties = {
    tier: { type: 'string', default: null, enum: null },
    default: { type: 'object', default: { zone: null } },
    list: { items: { anyOf: [{ default: null }] } },
  };
  expect(
    readVersions([{ name: 'v1', schema: { openAPIV3Schema: { properties } } }]),
  ).toHaveProperty('schema.properties', {
    tier: { type: 'string' },
    default: { type: 'object', default: { zone: null } },
    list: { items: { anyOf: [{}] } },
  });
});
