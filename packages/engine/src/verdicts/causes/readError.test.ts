import { execFileSync } from 'node:child_process';
import { plantedKey } from 'api-readiness-test-support';
import { diagnosisSchema } from 'backstage-plugin-api-readiness-common/internal';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { normalise } from './normalise';
import { explain, forbidden } from './rules/__testUtils__/messages';
import { check, known } from './rules/shell';

const SEEDED = { seed: 7, numRuns: 200 };

const MESSAGES = [
  forbidden(
    'pods "jug"',
    'get resource "pods/log" in API group "" in the namespace "kiln"',
  ),
  'User: arn:aws:iam::444455556666:user/ines is not authorized to perform: s3:GetObject on resource: "arn:aws:s3:::pots/jug" because no identity-based policy allows the s3:GetObject action',
  "ACCESS_REFUSED - access to queue 'pots' in vhost 'kiln' refused for user 'glazer'",
  'FATAL: password authentication failed for user "glazer"',
  'Get "https://pots.clay.test:8443/fire": dial tcp 10.1.2.3:8443: i/o timeout',
];

const asJson = text => JSON.stringify({ level: 'error', error: text });
const wrapped = (text, margin) =>
  text.replace(/(.{30,}?) /g, '$1\n').replace(/^/gm, margin);
const WRAPPERS = [
  asJson,
  text => asJson(asJson(asJson(text))),
  text => asJson(text).replaceAll('\\"', '\\u0022').replaceAll("'", '\\u0027'),
  text => `\u001b[1;31m${text.replaceAll(' ', '\u001b[0m ')}`,
  text => asJson(`\u001b[31m${text}\u001b[0m`),
  text => `╷\n${wrapped(text, '│ ')}\n╵`,
  text => wrapped(text, '    ').replaceAll('\n', '\r\n'),
  text => asJson(wrapped(text, '  | ')),
  text => text.replace(/"([^"]*)"/g, '“$1”').replace(/'([^']*)'/g, '‘$1’'),
  text => asJson(text).replaceAll('"', '&amp;quot;').replaceAll("'", '&#39;'),
  text => `1,"${text.replaceAll('"', '""')}"`,
  text =>
    stringify(
      { message: text },
      { defaultStringType: 'QUOTE_DOUBLE', lineWidth: 40 },
    ),
];

const wordsOf = (words: string) =>
  execFileSync('sh', ['-c', `printf '%s\\0' ${words}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

describe('readError', () => {
  it('always gives an answer that fits the schema', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc
        .tuple(fc.constantFrom(...MESSAGES), fc.nat(60), fc.nat(200))
        .map(([text, from, to]) => text.slice(from, to)),
    );
    fc.assert(
      fc.property(fc.array(piece), pieces => {
        const answer = { ...explain(pieces.join('')), note: '' };
        expect(diagnosisSchema.parse(answer)).toStrictEqual(answer);
      }),
      SEEDED,
    );
  });

  it('gives the same answer under each wrapper', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...MESSAGES),
        fc.constantFrom(...WRAPPERS),
        (message, wrap) => {
          expect(explain(wrap(message))).toEqual(explain(message));
        },
      ),
      { ...SEEDED, numRuns: 500 },
    );
  });

  it('reads a message that a terminal broke in the middle of words', () => {
    expect(explain(MESSAGES[3].replace(/.{20}/g, '$&\n'))).toEqual(
      explain(MESSAGES[3]),
    );
  });

  it('never repeats a key', () => {
    const key = plantedKey();
    const places = [
      secret =>
        `admission webhook "pots.clay.test" denied the request: bad value ${secret}`,
      secret => forbidden('pods', 'list pods at the cluster scope', secret),
      secret => `EACCES: permission denied, open '${secret}'`,
    ];
    const forms = [
      key.pem,
      key.base64,
      key.pem.slice(0, -120),
      key.pem.replaceAll('-', '\\u002d'),
    ];
    fc.assert(
      fc.property(
        fc.constantFrom(...places),
        fc.constantFrom(...forms),
        fc.constantFrom(...WRAPPERS),
        (place, secret, wrap) => {
          expect(key.isIn(JSON.stringify(explain(wrap(place(secret)))))).toBe(
            false,
          );
        },
      ),
      { ...SEEDED, numRuns: 600 },
    );
  });

  it.each([
    'password=hunter2',
    'DB_PASSWORD="a hunter2"',
    '{"token":"hunter2"}',
    'password: hunter2',
    'postgres://ines:hunter2@db',
  ])('does not repeat %s', secret => {
    expect(
      JSON.stringify(
        explain(`admission webhook "pots" denied the request: ${secret}`),
      ),
    ).not.toContain('hunter2');
  });

  it('caps a long value, and keeps it out of commands and manifests', () => {
    const answer = explain(
      forbidden('pods', 'list pods at the cluster scope', 'x'.repeat(590)),
    );
    expect(answer.identity).toHaveLength(512);
    expect(answer.commands[0].command).toContain("--as='<user>'");
    expect(answer).not.toHaveProperty('fixManifest');
  });
});

describe('normalise', () => {
  it('gives one line with plain quotes', () => {
    expect(normalise('│ a \\"b\\"\r\n│   “c” &lt;d&gt; ')).toBe(
      'a "b" "c" <d>',
    );
  });
});

describe('commands', () => {
  it('keep any value as one argument', () => {
    const hostile = fc.string({
      minLength: 1,
      unit: fc.constantFrom(...'a \'"`$();&|<>*?~#!\\\n{}=-'),
    });
    fc.assert(
      fc.property(hostile, value => {
        const { command } = check(
          '',
        )`${`x${value}`} --one=${value} ${[`--two=${value}`]}`;
        expect(wordsOf(command)).toEqual([
          `x${value}`,
          `--one=${value}`,
          `--two=${value}`,
        ]);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  it("keep a message's hostile user as one argument", () => {
    const user = "o'x $(echo a); `echo b` --token";
    const [{ command }] = explain(
      forbidden('pods', 'list pods at the cluster scope', user),
    ).commands;
    expect(wordsOf(command)).toEqual([
      'kubectl',
      'auth',
      'can-i',
      'list',
      'pods',
      `--as=${user}`,
      '--all-namespaces',
    ]);
  });

  it('are left out where a value would be an option', () => {
    expect(check('')`ls ${'--all'}`).toBeUndefined();
  });

  it.each(['@/etc/hosts', 'file:///etc/hosts'])(
    'do not name the file %s',
    value => {
      expect(known(value, 'role')).toBe('<role>');
    },
  );
});
