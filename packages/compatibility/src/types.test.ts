import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT } from 'api-readiness-test-support';
import ts from 'typescript';
import { packageFile, RELEASES } from './__testUtils__/releases';
import { TypeComparison } from './__testUtils__/TypeComparison';

/** Each frozen declaration file, and the file that has taken its place. */
const declarationsOf = release =>
  fs.readdirSync(release.path('programs/types')).map(file => {
    const [name, part] = file.split('.');
    const manifest = JSON.parse(
      fs.readFileSync(packageFile(name, 'package.json'), 'utf8'),
    );
    const isConfig = part === 'config';
    return {
      name: path.basename(file, '.d.ts'),
      use: isConfig ? 'input' : 'output',
      released: release.path(`programs/types/${file}`),
      current: packageFile(
        name,
        isConfig ? manifest.configSchema : manifest.types,
      ),
    };
  });

let program;
let checker;

// One program serves every release, since most of the time goes on reading Backstage's types.
beforeAll(() => {
  const { options } = ts.getParsedCommandLineOfConfigFile(
    path.join(PROJECT_ROOT, 'tsconfig.json'),
    // A library's declaration files are skipped, but a mistake in a frozen one must show.
    { skipLibCheck: false, incremental: false, noUnusedLocals: false },
    ts.sys,
  );
  const files = RELEASES.flatMap(release => [
    release.path('programs/consumer.ts'),
    ...declarationsOf(release).flatMap(one => [one.released, one.current]),
  ]);
  const assets = packageFile('@backstage/cli', 'asset-types/asset-types.d.ts');
  program = ts.createProgram([assets, ...files], options);
  checker = program.getTypeChecker();
});

const errorsIn = file =>
  ts
    .getPreEmitDiagnostics(program, program.getSourceFile(file))
    .map(error => ts.formatDiagnostic(error, ts.createCompilerHost({})));

const exportsOf = file =>
  new Map(
    checker
      .getExportsOfModule(
        checker.getSymbolAtLocation(program.getSourceFile(file)),
      )
      .map(symbol => [
        symbol.name,
        symbol.flags & ts.SymbolFlags.Alias
          ? checker.getAliasedSymbol(symbol)
          : symbol,
      ]),
  );

/** A name may stand for a value, for a type, or, as a class does, for both. */
const MEANINGS = [
  [ts.SymbolFlags.Value, symbol => checker.getTypeOfSymbol(symbol)],
  [ts.SymbolFlags.Type, symbol => checker.getDeclaredTypeOfSymbol(symbol)],
];

describe.each(RELEASES)('the types of $version', release => {
  it('still compile its consumer', () => {
    expect(errorsIn(release.path('programs/consumer.ts'))).toEqual([]);
  });

  it('keep every export, field and parameter, and require nothing new', () => {
    const declarations = declarationsOf(release);
    expect(declarations.flatMap(one => errorsIn(one.released))).toEqual([]);

    const pairs = declarations.flatMap(({ name, use, released, current }) => {
      const now = exportsOf(current);
      return [...exportsOf(released)].flatMap(([key, symbol]) =>
        MEANINGS.filter(([flag]) => symbol.flags & flag).map(
          ([flag, typeOf]) => ({
            name: `${name}: ${key}`,
            use,
            isValue: flag === ts.SymbolFlags.Value,
            was: typeOf(symbol),
            is: now.get(key)?.flags & flag ? typeOf(now.get(key)) : undefined,
          }),
        ),
      );
    });
    expect(pairs.filter(({ is }) => !is).map(({ name }) => name)).toEqual([]);

    // Apart, because to export a type is not to hand out values of it.
    const breaksOf = isValue =>
      new TypeComparison(checker).breaks(
        pairs.filter(pair => pair.isValue === isValue),
      );
    expect([...breaksOf(true), ...breaksOf(false)]).toEqual([]);
  });
});
