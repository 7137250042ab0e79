// Adds up Jest's and Playwright's reports. Usage: count-tests.js FOLDER STATUS_OF_THE_RUNNERS
const fs = require('node:fs');
const path = require('node:path');

const [folder, status] = process.argv.slice(2);
const read = name =>
  fs.existsSync(path.join(folder, name))
    ? JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'))
    : {};

const {
  numPassedTests = 0,
  numFailedTests = 0,
  numRuntimeErrorTestSuites = 0,
} = read('jest.json');
const {
  expected = 0,
  unexpected = 0,
  flaky = 0,
} = read('playwright.json').stats ?? {};

const passed = numPassedTests + expected;
// A runner that dies before it reports has failed too.
const failed =
  numFailedTests + numRuntimeErrorTestSuites + unexpected + flaky ||
  Number(status);
console.log(`\n${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
