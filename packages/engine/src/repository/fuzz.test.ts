import { demoFiles, plantedKey } from 'api-readiness-test-support';
import fc from 'fast-check';
import { redact } from '../__testUtils__/judge';
import { parseRequests } from '../requests/manifest';
import { readManifests } from './manifests';
import { readFile } from './readFile';
import { readIssue } from './records/readIssue';
import { parseRegister } from './register/parse';

const options = { seed: 12, numRuns: 150 };
const PIECES = [
  ...'-:#[]{}*&|>`"\'\n \t\0\u00a0',
  '\n---\n',
  '\n- [ ] ',
  '\n## ',
  '\n| a | b |\n|-|-|\n',
  '<!--',
  '-->',
  '{{',
  '}}',
  '\n{{ if .x }}\n',
  '&a ',
  '*a',
  '<<: ',
  '!!set ',
  '? ',
  '__proto__',
  'null',
  '31/02/2026',
];

/** One of the demo's files, with parts cut out and syntax put in. */
function damaged(names: RegExp) {
  const files = Object.entries(demoFiles()).filter(([name]) =>
    names.test(name),
  );
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(40),
    fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 4 }),
  );
  return fc
    .tuple(fc.constantFrom(...files), fc.array(edit, { maxLength: 4 }))
    .map(([[path, whole], edits]) => ({
      location: { repository: 'platform', path },
      text: edits.reduce((text, [at, cut, noise]) => {
        const start = at % text.length;
        return text.slice(0, start) + noise + text.slice(start + cut);
      }, whole),
    }));
}

function expectLinesIn(text: string, found: { line?: number }[]) {
  for (const { line = 1 } of found) {
    expect(line).toBeGreaterThan(0);
    expect(line).toBeLessThanOrEqual(text.split('\n').length);
  }
}

describe('a damaged file', () => {
  it('is read as a record and as an issue, without the key that is in it', () => {
    const key = plantedKey();
    fc.assert(
      fc.property(damaged(/\.md$/), ({ text, location }) => {
        const body = `${text}\n\nDECISION: use ${key.pem}`;
        const read = readFile(
          'r',
          { path: location.path, bytes: Buffer.from(body) },
          redact,
        );
        const issue = readIssue(
          {
            project: 'a/b',
            number: 1,
            title: 'A',
            body: redact(body),
            isOpen: true,
            labels: [],
          },
          'issues',
        );
        expectLinesIn(body, read?.problems ?? []);
        expect(key.isIn(JSON.stringify([read, issue]))).toBe(false);
      }),
      options,
    );
  });

  it('is a register, or has mistakes, and never both', () => {
    fc.assert(
      fc.property(damaged(/^api-readiness/), ({ text, location }) => {
        const { register, mistakes } = parseRegister(text, location);
        expect(register === undefined).toBe(mistakes.length > 0);
        expectLinesIn(text, mistakes);
      }),
      options,
    );
  });

  it('is read as manifests and as requests, with problems on its own lines', () => {
    fc.assert(
      fc.property(damaged(/^(?:apis|packages)\//), ({ text, location }) => {
        const { requests, errors } = parseRequests(text);
        expect(requests.length + errors.length).toBeGreaterThan(0);
        expectLinesIn(text, [
          ...errors,
          ...readManifests(text, location).problems,
        ]);
      }),
      options,
    );
  });
});
