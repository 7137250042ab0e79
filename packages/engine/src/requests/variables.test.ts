import {
  rules,
  widget,
  widgetContext,
  widgetCrd,
} from '../__testUtils__/requests';
import { withDryRun } from './dryRun';
import { preflight } from './preflight';

const context = widgetContext(
  widgetCrd({
    properties: {
      region: { type: 'string', enum: ['north'] },
      size: { type: 'integer', ...rules('self > 1') },
      password: { type: 'string' },
      zone: { type: 'string' },
    },
    ...rules(
      '!has(self.region) || self.region == "north"',
      '!has(self.zone) || self.zone == "a"',
    ),
  }),
);

async function reasonsFor(request: unknown, standalone = false) {
  return preflight(request, { ...(await context), standalone })
    .reasons.filter(({ code }) => code !== 'api-unproven')
    .map(({ code, path }) => `${code} ${path}`);
}

describe("a request with Flux's variables", () => {
  it.each([
    [{ region: '${REGION:=north}' }, ['unchecked spec.region']],
    [{ size: '${SIZE}' }, ['unchecked spec.size']],
    [{ password: '${PASSWORD}' }, ['unchecked spec.password']],
    [{ region: '${R}', zone: 'b' }, ['rule spec', 'unchecked spec.region']],
    [{ regoin: '${R}' }, ['schema spec.regoin', 'unchecked spec.regoin']],
    [{ region: '$${ESCAPED}' }, ['schema spec.region', 'rule spec']],
  ])('judges %j', async (spec, reasons) =>
    expect(await reasonsFor(widget(spec))).toEqual(reasons),
  );

  it('checks the rest of a name', async () => {
    expect(await reasonsFor(widget({}, { name: 'a-${B}' }))).toEqual([
      'unchecked metadata.name',
    ]);
    expect(await reasonsFor(widget({}, { name: 'A_${B}' }))).toContain(
      'schema metadata.name',
    );
  });

  it('takes them as written where nothing substitutes them', async () => {
    const spec = { region: '${R}' };
    const labels = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };

    expect(await reasonsFor(widget(spec, { name: 'w', labels }))).toContain(
      'schema spec.region',
    );
  });

  it('can be made in the portal, except for its name', async () => {
    const metadata = { name: 'a-${B}', namespace: 'team' };
    expect(
      await reasonsFor(widget({ region: '${R}' }, metadata), true),
    ).toEqual(['schema metadata.name', 'unchecked spec.region']);
  });

  it('can be edited in the portal', async () => {
    const previous = widget({ region: '${R}' });
    const { allowed } = preflight(widget({ region: '${S}' }), {
      ...(await context),
      standalone: true,
      previous,
    });
    expect(allowed).toBe(true);
  });

  it('is not sent for a dry run', async () => {
    const request = widget({ region: '${R}' });
    const result = preflight(request, await context);
    expect(result.allowed).toBe(true);
    expect(await withDryRun(result, request, {} as never, await context)).toBe(
      result,
    );
  });
});
