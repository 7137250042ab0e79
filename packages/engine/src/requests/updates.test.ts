import {
  connection,
  grafanaEstate,
  plantedKey,
} from 'api-readiness-test-support';
import {
  contextOf,
  rules,
  widget,
  widgetContext,
  widgetCrd,
} from '../__testUtils__/requests';
import { buildForm } from './form/buildForm';
import { preflight } from './preflight';

const text = { type: 'string' };
const summary = ({ reasons }) =>
  reasons
    .filter(({ code }) => !['api-unproven', 'narrowing'].includes(code))
    .map(({ code, effect, path }) => `${effect} ${code} ${path ?? ''}`.trim());

describe('the preflight of an edit', () => {
  const definition = widgetCrd({
    properties: {
      region: {
        ...text,
        ...rules({
          rule: 'self == oldSelf',
          messageExpression: "'It ends in ' + oldSelf.substring(40)",
        }),
      },
      size: { type: 'integer', maximum: 5 },
      colour: text,
    },
  });
  const register =
    'defects: [{ id: red, title: T, apis: [Widget], effect: blocks, when: "self.spec.colour == \'red\'" }]';

  it.each([
    [{ region: 'eu' }, { region: 'us' }, ['blocks rule spec.region']],
    [{}, { region: 'us' }, []],
    [{ size: 9 }, { size: 9, colour: 'blue' }, ['warns schema spec.size']],
    [{ size: 9 }, { size: 8 }, ['blocks schema spec.size']],
    [{}, { colour: 'red' }, ['blocks defect spec.colour']],
    [
      { colour: 'red' },
      { colour: 'red', size: 1 },
      ['warns defect spec.colour'],
    ],
  ])('from %j to %j gives %j', async (before, after, expected) => {
    const context = await widgetContext(definition, register);
    const previous = widget(before);
    expect(
      summary(preflight(widget(after), { ...context, previous, exists: true })),
    ).toEqual(expected);
  });

  it('refuses another name', async () => {
    const context = await widgetContext(definition);
    const previous = widget({}, { name: 'other', namespace: 'default' });
    expect(summary(preflight(widget({}), { ...context, previous }))).toEqual([
      'blocks schema metadata.name',
    ]);
  });

  it('quotes no piece of a credential that the old file held', async () => {
    const context = await widgetContext(definition);
    const key = plantedKey();
    const result = preflight(widget({ region: 'eu' }), {
      ...context,
      previous: widget({ region: key.pem }),
    });
    expect(summary(result)).toEqual(['blocks rule spec.region']);
    expect(key.isIn(JSON.stringify(result))).toBe(false);
  });

  it('only warns that the API is blocked', async () => {
    const context = await contextOf(grafanaEstate('old'));
    const [{ apiVersion, kind, spec }] = connection('team/x');
    const request = {
      apiVersion,
      kind,
      metadata: { name: 'x', namespace: 'team' },
      spec: { ...spec, crossplane: undefined },
    };
    expect(
      [undefined, request].map(previous =>
        summary(preflight(request, { ...context, previous })),
      ),
    ).toEqual([['blocks api-blocked'], ['warns api-blocked']]);
  });
});

describe("a form's immutable fields", () => {
  const marked = ({ name, immutable, fields = [] }) => [
    ...(immutable ? [name] : []),
    ...fields.flatMap(marked),
  ];

  it.each([
    ['self == oldSelf', ['spec', 'a', 'b', 'c']],
    ['oldSelf.a == self.a', ['a']],
    ['self.b == oldSelf.b', ['b', 'c']],
    ['self.?b.c == oldSelf.?b.c', ['c']],
    ['!has(oldSelf.a) || (has(self.a) && self.a == oldSelf.a)', ['a']],
    ["oldSelf.a == '' || self.a == oldSelf.a", ['a']],
    ['!oldSelf.hasValue() || self.a == oldSelf.value().a', ['a']],
    ['self.a == oldSelf.a || has(self.b)', []],
    ['self.a == oldSelf.b.c', []],
    ['self.a >= oldSelf.a', []],
    ['!has(oldSelf.a) || has(self.a)', []],
  ])('under %s are %j, and its name', async (rule, expected) => {
    const properties = {
      a: text,
      b: { type: 'object', properties: { c: text } },
    };
    const context = await widgetContext(
      widgetCrd({ properties, ...rules(rule) }),
    );
    expect(marked(buildForm(context.platform.apis[0], context).root)).toEqual([
      'name',
      'namespace',
      ...expected,
    ]);
  });
});
