// Runs the command's bundle directly, so that the wrapper script's set-up is not measured.
const { execFileSync } = require('node:child_process');
const path = require('node:path');
const { percentile, progress } = require('./measuring');
const { range } = require('./objects');

const ROOT = path.resolve(__dirname, '../..');
const BUNDLE = path.join(ROOT, '.tools/api-readiness.js');
const RUNS = 5;

const buildCommand = () =>
  execFileSync(path.join(ROOT, 'scripts/api-readiness'), ['--version']);

/** Its JSON, and the CPU seconds of it and of the Git processes that it starts. */
function run(args) {
  const command = [process.execPath, '--no-deprecation', BUNDLE, ...args];
  const lines = execFileSync(
    'bash',
    ['-c', '"$@"; times', '-', ...command, '--json'],
    { encoding: 'utf8', maxBuffer: 2 ** 28 },
  )
    .trim()
    .split('\n');
  return {
    output: lines.slice(0, -2).join('\n'),
    cpu: [...lines.at(-1).matchAll(/(\d+)m([\d.]+)s/g)].reduce(
      (sum, [, minutes, seconds]) => sum + minutes * 60 + Number(seconds),
      0,
    ),
  };
}

/**
 * Runs some commands by turns, and gives the median CPU of each.
 *
 * @param verify - Throws if the output of the command at an index is wrong.
 */
function cpuOfEach(step, commands, verify) {
  const runs = range(RUNS).map(turn => {
    progress(step, turn, RUNS);
    return commands.map((args, index) => {
      const { output, cpu } = run(args);
      verify(output, index);
      return cpu;
    });
  });
  return commands.map((_, index) =>
    percentile(
      runs.map(turn => turn[index]),
      0.5,
    ),
  );
}

module.exports = { buildCommand, BUNDLE, cpuOfEach };
