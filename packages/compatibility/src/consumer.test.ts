import path from 'node:path';
import { PROJECT_ROOT } from 'api-readiness-test-support';
import ts from 'typescript';
import { packageFile, RELEASES } from './__testUtils__/releases';

const consumerOf = release => release.path('programs/consumer.ts');

let program;

// One program serves every release, since most of the time goes on reading Backstage's types.
beforeAll(() => {
  const { options } = ts.getParsedCommandLineOfConfigFile(
    path.join(PROJECT_ROOT, 'tsconfig.json'),
    { incremental: false },
    ts.sys,
  );
  const assets = packageFile('@backstage/cli', 'asset-types/asset-types.d.ts');
  program = ts.createProgram([assets, ...RELEASES.map(consumerOf)], options);
});

describe.each(RELEASES)(
  'a program that follows the docs of $version',
  release => {
    it('still compiles', () => {
      const errors = ts
        .getPreEmitDiagnostics(
          program,
          program.getSourceFile(consumerOf(release)),
        )
        .map(error => ts.formatDiagnostic(error, ts.createCompilerHost({})));
      expect(errors).toEqual([]);
    });
  },
);
