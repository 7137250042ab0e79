import fc from 'fast-check';
import { errorPattern } from './errorPattern';

const hex = (length: number) =>
  fc.stringMatching(new RegExp(`^[0-9][0-9a-f]{${length - 1}}$`));
const date = fc.date({
  min: new Date('2020-01-01'),
  max: new Date('2035-01-01'),
  noInvalidDate: true,
});

describe('errorPattern', () => {
  const retries = {
    'an AWS request id': fc
      .uuid()
      .map(id => `StatusCode: 400, RequestID: ${id}, api error`),
    'a labelled id of letters': fc
      .stringMatching(/^[A-Za-z]{4,20}$/)
      .map(id => `refused (request_id="${id}")`),
    'a trace id': hex(32).map(id => `refused [${id}]`),
    'an ISO time': date.map(time => `at ${time.toISOString()}: refused`),
    "Go's time": date.map(
      time =>
        `at ${time.toISOString().replace('T', ' ').replace('Z', ' +0000 UTC')} refused`,
    ),
    'an HTTP date': date.map(time => `refused on ${time.toUTCString()}`),
    'a Unix time': date.map(time => `refused ts=${time.getTime()}`),
    'an address': fc
      .tuple(fc.ipV4(), fc.nat(65535))
      .map(([ip, port]) => `read tcp ${ip}:${port}: reset`),
    'a count and a wait': fc
      .tuple(fc.nat(99), fc.nat(999))
      .map(([n, s]) => `attempt ${n} failed after 1m${s}.5s`),
  };

  it.each(Object.entries(retries))(
    'reads a retry with %s as the same error',
    (_, message) => {
      fc.assert(
        fc.property(message, message, (a, b) => {
          expect(errorPattern(a)).toBe(errorPattern(b));
        }),
        { seed: 1 },
      );
    },
  );

  it.each([
    ['403 refused', '404 refused'],
    ['AADSTS700213: no match', 'AADSTS700211: no match'],
    ['quota of 40 reached', 'quota of 80 reached'],
    ['v2.13.0 is not supported', 'v2.14.0 is not supported'],
  ])('tells %s from %s', (a, b) => {
    expect(errorPattern(a)).not.toBe(errorPattern(b));
  });

  it("leaves out an object's name only where it is a whole part of a word", () => {
    const refused = name =>
      `role "shop_${name}" of ${name}-x7k2p: database is full`;
    expect(errorPattern(refused('data'), ['data'])).toBe(
      errorPattern(refused('a'), ['a']),
    );
    expect(errorPattern(refused('data'), ['data'])).toContain(
      'database is full',
    );
  });
});
