import { fingerprint, registerJsonSchema } from 'api-readiness-engine';
import { RELEASES } from './__testUtils__/releases';
import { schemaBreaks } from './__testUtils__/schemaBreaks';
import { valueBreaks } from './__testUtils__/valueBreaks';

describe.each(RELEASES)('the packages of $version', release => {
  const { node, constants } = release.read('programs/exports.json');

  it.each(Object.keys(node))('%s keeps its exports', name => {
    const types = Object.entries(jest.requireActual(name)).map(
      ([key, value]) => [key, typeof value],
    );
    expect(Object.fromEntries(types)).toMatchObject(node[name]);
  });

  it.each(Object.keys(constants))('%s keeps its ids and permissions', name => {
    expect(valueBreaks(constants[name], jest.requireActual(name))).toEqual([]);
  });

  it('accept every register that it did', () => {
    const released = release.read('programs/register.schema.json');
    expect(schemaBreaks(released, registerJsonSchema(), 'input')).toEqual([]);
  });

  // The ids of failures, and what a review was of, are stored as fingerprints.
  it('give the fingerprints that it stored', () => {
    const released = release.read('data/fingerprints.json');
    expect(
      released.map(({ value }) => ({ value, hash: fingerprint(value) })),
    ).toEqual(released);
  });
});
