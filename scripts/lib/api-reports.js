// Writes each published package's report.api.md. With --check, it only says whether they are current.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {
  CompilerState,
  Extractor,
  ExtractorConfig,
} = require('@microsoft/api-extractor');

const root = path.resolve(__dirname, '../..');
const isCheck = process.argv.includes('--check');

// The engine is published only because the other packages depend on it, so it has no report.
const folders = ['packages', 'plugins']
  .flatMap(parent =>
    fs.readdirSync(path.join(root, parent)).map(name => `${parent}/${name}`),
  )
  .filter(folder => {
    const manifest = path.join(root, folder, 'package.json');
    return fs.existsSync(manifest) && !require(manifest).private;
  })
  .filter(folder => folder !== 'packages/engine');

const scratch = path.join(root, '.tools/api-reports');
const typesOf = folder => path.join(scratch, folder, 'src/index.d.ts');

// Not dist-types: an incremental build orders inferred unions by what happened to be compiled first.
function compileTypes() {
  fs.rmSync(scratch, { recursive: true, force: true });
  const tsc = require.resolve('typescript/bin/tsc');
  const options = ['--incremental', 'false', '--noCheck', '--outDir', scratch];
  execFileSync(process.execPath, [tsc, ...options], {
    cwd: root,
    stdio: 'inherit',
  });
}

const configFor = folder =>
  ExtractorConfig.prepare({
    packageJsonFullPath: path.join(root, folder, 'package.json'),
    configObject: {
      projectFolder: path.join(root, folder),
      mainEntryPointFilePath: typesOf(folder),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          extends: path.join(root, 'tsconfig.json'),
          files: folders.map(typesOf),
          include: [],
        },
      },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: 'report',
        reportFolder: path.join(root, folder),
        reportTempFolder: path.join(scratch, folder),
      },
      // Warnings stay out of the reports, since they can hold a checkout's absolute path.
      messages: {
        extractorMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  });

compileTypes();
const configs = folders.map(configFor);
const compilerState = CompilerState.create(configs[0]);

for (const config of configs) {
  const { apiReportChanged, errorCount } = Extractor.invoke(config, {
    compilerState,
    localBuild: !isCheck,
    messageCallback(message) {
      message.handled = message.logLevel !== 'error';
    },
  });
  if (errorCount > 0) process.exitCode = 1;
  if (isCheck && apiReportChanged) {
    const folder = path.relative(root, config.projectFolder);
    console.error(`${folder}/report.api.md is out of date. Run: yarn generate`);
    process.exitCode = 1;
  }
}
