import { digestOf } from 'api-readiness-test-support';
import { compareImages, hasFix } from './images';

const [a, b] = [digestOf('a'), digestOf('b')];

describe('compareImages', () => {
  it.each([
    [
      `one.example.org/x/fn@${a}`,
      `mirror.example.org:5000/cache/x/fn@${a}`,
      'current',
    ],
    [`x/fn:v1@${a}`, `x/fn:v1@${b}`, 'drifted'],
    ['x/fn:v1', 'one.example.org/x/fn:v1', 'current'],
    ['x/fn:v1', `x/fn:v1@${a}`, 'current'],
    ['x/fn:v1', 'x/fn:v2', 'drifted'],
    ['x/fn:v1', 'x/other:v1', 'drifted'],
    ['x/fn:v1', `x/fn@${a}`, 'unverifiable'],
    [`x/fn:v1@${a}`, 'x/fn:v1', 'unverifiable'],
    ['x/fn:{{ .Values.tag }}', 'x/fn:v1', 'unverifiable'],
  ])('%s against %s is %s', (pinned, running, state) => {
    expect(compareImages(pinned, running)).toBe(state);
  });
});

describe('hasFix', () => {
  it.each([
    [`fn@${a}`, { versions: [a.toUpperCase()] }, true],
    [`fn@${b}`, { versions: [a, '>=0'] }, false],
    ['fn:v2.15.0-rc.1', { versions: ['>=2.14.0'] }, true],
    ['fn:v2.13.9', { versions: ['>=2.14.0'] }, false],
    ['fn:latest', { versions: ['>=2.14.0'] }, false],
    [`fn@${a}`, { affected: [a] }, false],
    [`fn@${b}`, { affected: [a] }, true],
    ['fn:v2.0.0', { affected: ['<2.0.0'] }, true],
    ['fn:v2.0.0', { affected: [a] }, false],
    [`fn@${b}`, { affected: ['<2.0.0'] }, false],
    ['fn:latest', { affected: ['<2.0.0'] }, false],
  ])('%s with %j is %s', (running, fixedIn, expected) => {
    expect(hasFix(running, fixedIn)).toBe(expected);
  });
});
