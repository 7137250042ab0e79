import {
  grafanaEstate,
  grafanaFunction,
  runningPackage,
} from 'api-readiness-test-support';
import { demoWith } from '../__testUtils__/judge';
import { contextOf } from '../__testUtils__/requests';
import { unfixedDefects } from './readiness';

describe('unfixedDefects', () => {
  it.each([
    ['pinned', []],
    ['old', ['key-by-reference']],
  ])(
    'finds the %s build of a package by its name on the estate',
    async (build, unfixed) => {
      const { platform, estate } = await contextOf(
        [
          ...grafanaEstate().filter(({ kind }) => !kind.startsWith('Function')),
          ...runningPackage('Function', 'acme-grafana', grafanaFunction(build)),
        ],
        demoWith(
          'api-readiness.yaml',
          'package: function-grafana',
          'package: acme-grafana',
        ),
      );
      expect(
        unfixedDefects(platform.apis[0], estate).map(({ id }) => id),
      ).toEqual(unfixed);
    },
  );
});
