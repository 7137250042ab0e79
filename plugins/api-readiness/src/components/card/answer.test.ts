import { anApi, readiness } from '../../__testUtils__/render';
import { answerOf } from './answer';

const blockedBy = (code: string, defect?: string) =>
  readiness('blocked', { findings: [{ code, defect, isDeciding: true }] });
const unfixed = blockedBy('defect-unfixed', 'd');
const failing = readiness('degraded', {
  instances: { failing: 2, healthy: 1, progressing: 4 },
});
const usable = readiness('usable');
const longAgo = new Date(Date.now() - 40.5 * 86_400_000).toISOString();

const answer = (estates: object, more = {}) => {
  const { headline, notes, isOpen } = answerOf(
    anApi({
      owner: 'group:default/observability',
      defects: [{ id: 'd', fixPinnedOn: ['prod'] }],
      estates,
      ...more,
    }),
  );
  return [isOpen, headline, ...notes];
};

describe('the answer', () => {
  it.each([
    [{ prod: readiness('not-installed'), lab: usable }, ['Use it on lab']],
    [{ a: usable, b: usable, c: usable, d: usable }, ['Use it on 4 estates']],
    [
      { prod: failing },
      ['You can request it on prod, but 2 of 3 instances are failing'],
    ],
    [
      { prod: readiness('degraded', { instances: { silent: 1 } }) },
      ['You can request it on prod, but it has a known problem'],
    ],
    [
      { prod: unfixed, edge: failing, lab: readiness('unproven') },
      [
        'You can try it on lab, where it is not proven yet',
        'Not yet on prod: observability is rolling out a fix.',
        'You can request it on edge too, but 2 of 3 instances are failing.',
      ],
    ],
    [
      { prod: readiness('usable', { observedAt: longAgo }) },
      ['It worked on prod when last seen, 40 days ago'],
    ],
  ])('invites a request (%#)', (estates, expected) => {
    expect(answer(estates)).toEqual([true, ...expected]);
  });

  it.each([
    [{ prod: unfixed }, ['Not yet: observability is rolling out a fix']],
    [
      { prod: blockedBy('controller-down'), lab: unfixed },
      [
        'Not yet',
        'Not yet on prod: its controller is down.',
        'Not yet on lab: observability has recorded a problem that blocks it.',
      ],
    ],
    [
      { prod: readiness('unknown'), lab: readiness('not-installed') },
      ['Not now: the portal cannot tell whether it works on prod'],
    ],
    [
      { lab: readiness('not-installed') },
      ['Not yet: no estate has it installed'],
    ],
    [{}, ['No estate is configured, so it is not known where this works']],
  ])('says why not (%#)', (estates, expected) => {
    expect(answer(estates)).toEqual([false, ...expected]);
  });

  it.each([
    [{ internal: true }, 'Not directly: it is internal to the platform'],
    [{ cautions: [{}] }, 'It works on prod, but read the caution first'],
    [{ cautions: [{ field: 'spec.x' }] }, 'Use it on prod'],
  ])('heeds %j', (more, headline) => {
    expect(answer({ prod: usable }, more)[1]).toBe(headline);
  });

  it('names no person', () => {
    expect(
      answer(
        { prod: blockedBy('marked-unusable') },
        { owner: 'user:default/guest' },
      )[1],
    ).toBe('Not yet: its owner has marked it unusable');
  });
});
