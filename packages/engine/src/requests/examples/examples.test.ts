import { installed } from 'api-readiness-test-support';
import fc from 'fast-check';
import { FIELDS, object, text } from '../../__testUtils__/fields';
import {
  contextOf,
  rules,
  widget,
  widgetCrd,
} from '../../__testUtils__/requests';
import { parseRequests, renderManifest } from '../manifest';
import { preflight } from '../preflight';
import { servedApi } from '../servedApi';
import { examplesOf } from './examplesOf';

async function examplesFor(spec: object, files = {}) {
  const definition = widgetCrd(spec);
  const context = await contextOf([installed(definition)], {
    'apis/widget/definition.json': JSON.stringify(definition),
    'api-readiness.yaml': 'apis: [{ kind: Widget }]',
    ...files,
  });
  const { apis, examples: stored = [] } = context.platform;
  const examples = examplesOf(apis[0], servedApi(apis[0], context), stored);
  const [{ value: request }] = parseRequests(examples[0].manifest).requests;
  return { examples, stored, request, context };
}

const number = { type: 'integer' };
const needing = (properties: object) => ({
  properties,
  required: Object.keys(properties),
});

describe('the generated example', () => {
  it.each([
    [{ ...text, enum: ['b', 'a'] }, 'b'],
    [{ ...text, minLength: 9 }, 'examplexx'],
    [{ ...text, format: 'cidr' }, '192.0.2.0/24'],
    [{ ...text, pattern: '^[0-9]+(Mi|Gi)$' }, '1Gi'],
    [{ ...text, pattern: '^arn:aws:iam::\\d{3}:.+$' }, 'arn:aws:iam::111:a'],
    [{ ...text, pattern: '^[A-Z]+$', minLength: 3 }, 'AAA'],
    [{ ...number, minimum: 20, exclusiveMinimum: true, multipleOf: 10 }, 30],
    [{ ...number, maximum: -2 }, -2],
    [{ type: 'array', minItems: 2, items: number }, [1, 2]],
    [{ ...text, ...rules("self.startsWith('s3://')") }, 's3://example'],
    [
      object(
        { a: text, b: text },
        { oneOf: [{ required: ['a'] }, { required: ['b'] }] },
      ),
      { a: 'example' },
    ],
    [
      object({ a: text, b: text }, rules('has(self.a) != has(self.b)')),
      { a: 'example' },
    ],
    [
      object(
        { kind: { ...text, enum: ['x'] }, x: object({ n: number }) },
        {
          required: ['kind'],
          ...rules(
            "self.kind != 'x' || has(self.x)",
            '!has(self.x) || has(self.x.n) && self.x.n > 4',
          ),
        },
      ),
      { kind: 'x', x: { n: 5 } },
    ],
  ])('for %j holds %j', async (schema, value) => {
    const { examples, request } = await examplesFor({
      properties: { it: schema, spare: text, set: { ...text, default: 'x' } },
      required: ['it', 'set'],
    });
    expect(request.spec).toEqual({ it: value });
    expect(examples).toMatchObject([{ id: 'smallest', complete: true }]);
  });

  it('avoids a value that a defect refuses', async () => {
    const { request } = await examplesFor(
      needing({ mode: { ...text, enum: ['a', 'b'] } }),
      {
        'api-readiness.yaml': `defects: [{ id: d, title: T, apis: [Widget], effect: blocks, when: "self.spec.mode == 'a'" }]`,
      },
    );
    expect(request.spec).toEqual({ mode: 'b' });
  });

  it.each([
    ['it could not satisfy', 'size(self) == 11'],
    ['cannot be run here', 'isQuantity(self)'],
  ])('is incomplete under a rule that %s', async (_, rule) => {
    const { examples } = await examplesFor(
      needing({ size: { ...text, ...rules(rule) } }),
    );
    expect(examples).toMatchObject([
      { complete: false, reasons: [{ path: 'spec.size' }] },
    ]);
  });

  it('passes the preflight, or is marked with what to fill in', async () => {
    const schemas = fc.sample(
      fc.subarray(Object.entries(FIELDS), { minLength: 1, maxLength: 3 }),
      { seed: 20270102, numRuns: 60 },
    );
    let complete = 0;
    for (const fields of schemas) {
      const { examples, request, context } = await examplesFor(
        needing(Object.fromEntries(fields)),
      );
      const [example] = examples;
      const { allowed } = preflight(request, { ...context, standalone: true });
      expect(example.complete ? allowed : example.reasons.length > 0).toBe(
        true,
      );
      complete += Number(example.complete);
    }
    expect(complete).toBeGreaterThan(40);
  });
});

describe("a repository's examples", () => {
  const spec = { properties: { size: number, password: text, note: text } };
  const yaml = (name: string, values: object = { size: 1 }) =>
    renderManifest(widget(values, { name }));
  const sourcesOf = async (files: object) =>
    (await examplesFor(spec, files)).examples.map(
      ({ source, complete }) => `${source?.path ?? 'generated'} ${complete}`,
    );

  it('come from examples, docs and beside the definition, those that pass first', async () => {
    expect(
      await sourcesOf({
        'examples/a.yaml': yaml('a', { size: 'big' }),
        'Examples/b.yaml': `\ufeff${yaml('b').replaceAll('\n', '\r\n')}`,
        'apis/widget/claim.yaml': yaml('c'),
        'docs/use.md': `# Use\n\n\`\`\`yaml\n${yaml('d')}\`\`\`\n`,
        'docs/broken.yaml': 'kind: Widget\n  : [',
      }),
    ).toEqual([
      'Examples/b.yaml true',
      'apis/widget/claim.yaml true',
      'docs/use.md true',
      'examples/a.yaml false',
    ]);
  });

  it('follow a generated one if none passes', async () => {
    expect(
      await sourcesOf({ 'examples/a.yaml': yaml('a', { gone: 1 }) }),
    ).toEqual(['generated true', 'examples/a.yaml false']);
  });

  it("are never a tenant's request, a credential or a huge file", async () => {
    const { stored } = await examplesFor(spec, {
      'clusters/prod/orders.yaml': yaml('a'),
      'requests/prod/docs/wiki.yaml': yaml('b'),
      'examples/copied.yaml': renderManifest(
        widget({}, { name: 'c', uid: '1' }),
      ),
      'examples/secret.yaml': yaml('d', { password: 'hunter2-Zx81!kq' }),
      'examples/huge.yaml': yaml('e', { note: 'word '.repeat(4000) }),
    });
    expect(stored).toEqual([]);
  });

  it('are capped in number', async () => {
    const all = [...'abcdefg'].map(name => yaml(name)).join('---\n');
    expect(await sourcesOf({ 'examples/all.yaml': all })).toHaveLength(5);
  });
});
