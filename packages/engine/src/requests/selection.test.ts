import {
  composition,
  kioskRequest,
  kioskXrd,
  render,
} from '../__testUtils__/kiosk';
import { contextOf } from '../__testUtils__/requests';
import { preflight } from './preflight';

async function refusalsOf(spec, xrd = {}) {
  const context = await contextOf(
    [
      kioskXrd(xrd),
      composition('small', { labels: { tier: 'small' } }),
      composition('older', {
        apiVersion: 'fair.example.org/v0',
        labels: { tier: 'old' },
      }),
      ...render,
    ],
    { 'api-readiness.yaml': 'version: 1' },
  );
  return preflight(kioskRequest(spec), context)
    .reasons.filter(({ effect }) => effect === 'blocks')
    .map(({ code, message }) => `${code}: ${message}`);
}

const named = name => ({ compositionRef: { name } });
const labelled = tier => ({ compositionSelector: { matchLabels: { tier } } });

describe("a request's choice of Composition", () => {
  it.each([
    [{}],
    [named('small')],
    [labelled('small')],
    [{ ...named('small'), ...labelled('none') }],
  ])('allows %j', async crossplane =>
    expect(await refusalsOf({ crossplane })).toEqual([]),
  );

  it.each([
    [named('smal'), /^composition: .*Did you mean "small"/],
    [named('older'), /^composition: .*not for v1/],
    [labelled('old'), /^composition: .*It has small \(tier=small\)\.$/],
  ])('refuses %j', async (crossplane, message) => {
    expect(await refusalsOf({ crossplane })).toEqual([
      expect.stringMatching(message),
    ]);
  });

  it('does not count when the XRD enforces one', async () => {
    expect(
      await refusalsOf(
        { crossplane: named('other') },
        { enforcedCompositionRef: { name: 'small' } },
      ),
    ).toEqual([]);
  });

  it('is read from the top of spec in a legacy API', async () => {
    expect(
      await refusalsOf(labelled('none'), { scope: 'LegacyCluster' }),
    ).toContainEqual(expect.stringMatching(/^composition/));
  });
});

// Crossplane 2.3 spread such requests over both Compositions, also those with a selector and a default.
describe('a request that several Compositions fit', () => {
  const byDefault = { defaultCompositionRef: { name: 'small' } };
  const onAws = { compositionSelector: { matchLabels: { cloud: 'aws' } } };
  const RANDOM = 'so Crossplane picks at random from large and small.';

  async function warningsOf(crossplane, xrd, more = {}) {
    const context = await contextOf(
      [
        kioskXrd(xrd),
        ...['small', 'large'].map(tier =>
          composition(tier, { labels: { tier, cloud: 'aws' } }),
        ),
        ...render,
      ],
      { 'api-readiness.yaml': 'version: 1' },
    );
    return preflight(kioskRequest({ crossplane }), { ...context, ...more })
      .reasons.filter(({ code }) => code === 'composition-ambiguous')
      .map(({ effect, path, message }) => `${effect} ${path}: ${message}`);
  }

  it('gets a warning', async () => {
    expect([
      ...(await warningsOf({}, {})),
      ...(await warningsOf(onAws, byDefault)),
    ]).toEqual([
      `warns spec.crossplane.compositionRef: No Composition is selected and the API has no default, ${RANDOM}`,
      `warns spec.crossplane.compositionSelector: Several Compositions have these labels, ${RANDOM}`,
    ]);
  });

  it.each([
    ['names one', named('large'), {}, {}],
    ['selects one', labelled('large'), {}, {}],
    ['gets the default', {}, byDefault, {}],
    [
      'gets the enforced one',
      onAws,
      { enforcedCompositionRef: { name: 'small' } },
      {},
    ],
    ['is an edit', {}, {}, { previous: kioskRequest({}) }],
  ])('gets none if it %s', async (_, crossplane, xrd, more) => {
    expect(await warningsOf(crossplane, xrd, more)).toEqual([]);
  });
});

describe('an unknown field', () => {
  it.each([
    [{ szie: 's' }, {}, /field\. Did you mean "size"\?$/],
    [{ zone: 'a' }, {}, /There is no such field\.$/],
    [
      named('small'),
      {},
      /In Crossplane 2 the field is spec.crossplane.compositionRef/,
    ],
    [
      { writeConnectionSecretToRef: { name: 's' } },
      {},
      /Only Crossplane 1 .* composes the Secret\.$/,
    ],
    [{ crossplane: {} }, { scope: 'LegacyCluster' }, /directly under spec/],
  ])('explains %j', async (spec, xrd, message) => {
    expect(await refusalsOf(spec, xrd)).toContainEqual(
      expect.stringMatching(message),
    );
  });
});
