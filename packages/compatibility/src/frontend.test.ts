/** @jest-environment @backstage/cli-module-test-jest/config/jest-environment-jsdom */
import { getComponentData } from '@backstage/core-plugin-api';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- it stands in for a portal
import * as frontend from 'backstage-plugin-api-readiness';
import { RELEASES } from './__testUtils__/releases';

describe.each(RELEASES)('the frontend of $version', release => {
  const released = release.read('programs/ids.json');

  it('keeps the extensions that config can name', () => {
    expect(
      released.extensions.filter(id => !frontend.default.getExtension(id)),
    ).toEqual([]);
  });

  it('keeps the form fields that templates can name', () => {
    const names = Object.values(frontend).map(
      value =>
        getComponentData({ type: value }, 'scaffolder.extensions.field.v1')
          ?.name,
    );
    expect(names).toEqual(expect.arrayContaining(released.formFields));
  });
});
