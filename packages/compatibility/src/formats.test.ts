import { fingerprint, registerJsonSchema } from 'api-readiness-engine';
import { apiReadinessPermissions } from 'backstage-plugin-api-readiness-common';
import { RELEASES } from './__testUtils__/releases';
import { schemaBreaks } from './__testUtils__/schemaBreaks';
import { valueBreaks } from './__testUtils__/valueBreaks';

describe.each(RELEASES)('the packages of $version', release => {
  it('keep the permissions that a policy can name', () => {
    const { permissions } = release.read('programs/ids.json');
    expect(valueBreaks(permissions, apiReadinessPermissions)).toEqual([]);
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
