// Preflight against a real kube-apiserver, on generated requests.
import {
  createGenerator,
  describeWith,
  eventually,
  KubeApiServer,
} from 'api-readiness-test-support';
import {
  rules,
  widget,
  widgetContext,
  widgetCrd,
} from '../__testUtils__/requests';
import { kubeconfigTransport } from '../estates/live/kubeconfig';
import { withDryRun } from './dryRun';
import { renderManifest } from './manifest';
import { preflight } from './preflight';

jest.setTimeout(300_000);

const text = { type: 'string', maxLength: 20 };
const whole = { type: 'integer' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const list = (items, more = {}) => ({
  type: 'array',
  items,
  maxItems: 2,
  ...more,
});

const FIELDS = {
  bounded: { type: 'string', minLength: 1, maxLength: 2 },
  pattern: { ...text, pattern: '(?i)^[a-z]+\\z' },
  choice: { type: 'string', enum: ['a', 'b'], default: 'a' },
  small: { type: 'integer', format: 'int32', minimum: 1 },
  large: {
    type: 'integer',
    format: 'int64',
    maximum: 5,
    exclusiveMaximum: true,
  },
  ratio: {
    type: 'number',
    minimum: 0,
    exclusiveMinimum: true,
    multipleOf: 0.5,
    ...rules('self / 2.0 < 4.0'),
  },
  flag: { type: 'boolean', default: false },
  nullable: { ...text, nullable: true, default: 'a' },
  nullableChoice: { type: 'string', nullable: true, enum: ['a'] },
  port: {
    'x-kubernetes-int-or-string': true,
    anyOf: [whole, { type: 'string' }],
    ...rules("type(self) == string ? self == 'off' : self >= 0"),
  },
  ...Object.fromEntries(
    [
      'byte',
      'cidr',
      'date',
      'date-time',
      'ipv4',
      'ipv6',
      'uuid',
      'made-up',
    ].map(format => [`as-${format}`, { type: 'string', format }]),
  ),
  when: {
    type: 'string',
    format: 'date-time',
    ...rules("self > timestamp('2026-01-02T03:00:00Z')"),
  },
  set: list(text, { 'x-kubernetes-list-type': 'set', minItems: 1 }),
  defaultedItems: list({ ...text, default: 'a' }),
  keyed: list(
    object(
      { name: text, size: { ...whole, default: 1 } },
      { required: ['name'] },
    ),
    {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
      ...rules(
        'self.exists_one(x, x.size == 1) || self.all(x, x.size % 2 == 0)',
      ),
    },
  ),
  map: {
    type: 'object',
    additionalProperties: text,
    maxProperties: 2,
    ...rules(
      "self.all(k, k.matches('^[a-z./]+$') && self[k].lowerAscii() != 'main')",
    ),
  },
  free: {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
    properties: { known: object({ n: whole }) },
  },
  anything: { 'x-kubernetes-preserve-unknown-fields': true },
  union: object(
    { a: text, b: whole, c: text },
    {
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
      not: { required: ['a', 'c'] },
    },
  ),
  nested: object(
    {
      on: { type: 'boolean', default: true },
      inner: object({ n: { ...whole, default: 3 } }, { default: {} }),
    },
    { default: { on: true }, ...rules('self.on || self.inner.n > 2') },
  ),
  absent: object(
    { a: text, b: object({ c: text }) },
    rules("self.a != 'b' || has(self.b.c)"),
  ),
  optional: object(
    { a: text },
    rules("self.?a.orValue('a').size() < 4", 'self == oldSelf', {
      rule: 'oldSelf.hasValue() || has(self.a)',
      optionalOldSelf: true,
    }),
  ),
  escaped: object(
    { 'x-y': whole, namespace: text },
    rules('has(self.x__dash__y) != has(self.__namespace__)'),
  ),
  unsupported: { ...text, ...rules('isQuantity(self)') },
  unordered: list(
    { type: 'string', enum: ['a', 'b'] },
    { 'x-kubernetes-list-type': 'set', ...rules("self != ['a', 'b']") },
  ),
  position: {
    type: 'string',
    enum: ['a-b', 'ab-', '🙂-b'],
    ...rules("self.indexOf('-') == 1"),
  },
};
const DEFINITION = widgetCrd(
  { properties: FIELDS },
  rules("!has(self.metadata.name) || self.metadata.name != 'main'"),
);
const METADATA = object(
  {
    name: text,
    namespace: { enum: ['default'] },
    labels: { type: 'object', additionalProperties: text },
    annotations: { type: 'object', additionalProperties: text },
  },
  { required: ['name'] },
);
const COLLECTION = '/apis/test.example.org/v1/namespaces/default/widgets';

describeWith(...KubeApiServer.programs)(
  'preflight, against a real API server',
  () => {
    let server;
    let context;
    beforeAll(async () => {
      server = await KubeApiServer.start();
      await server.apply([DEFINITION]);
      await eventually(() => server.request('GET', COLLECTION));
      context = await widgetContext(DEFINITION);
    });
    afterAll(() => server?.stop());

    it('agrees on every generated request that it could check', async () => {
      const generate = createGenerator(20260928);
      const fields = Object.entries(FIELDS);
      const tally = { accepted: 0, refused: 0, unchecked: 0 };
      const disagreements = [];
      for (let round = 0; round < 4000; round++) {
        // One field at a time, so that one mistake does not hide a disagreement about another.
        const [name, schema] = fields[round % fields.length];
        const metadata =
          round % 9 === 0
            ? { ...generate(METADATA, 0.05), namespace: 'default' }
            : undefined;
        const request = widget({ [name]: generate(schema, 0.15) }, metadata);
        const { allowed, reasons } = preflight(request, context);
        const { accepted, answer } = await server.dryRun(
          COLLECTION,
          renderManifest(request),
        );
        if (allowed && reasons.some(reason => reason.code === 'unchecked'))
          tally.unchecked++;
        else if (allowed !== accepted)
          disagreements.push({
            request: JSON.stringify([request.metadata, request.spec]),
            answer: JSON.parse(answer).message,
            reasons: reasons.slice(0, -1),
          });
        else tally[accepted ? 'accepted' : 'refused']++;
      }
      expect(disagreements.slice(0, 25)).toEqual([]);
      expect([
        tally.accepted > 1000,
        tally.refused > 1000,
        tally.unchecked < 400,
      ]).toEqual([true, true, true]);
    });

    it('renders text so that the server reads the same text', async () => {
      const anything = [
        'no',
        'on',
        'y',
        '1e3',
        '010',
        '0o17',
        '0x1f',
        '1_000',
        '12:30',
        '2026-01-02',
        'null',
        '~',
        '',
        ' a',
        'a: b',
        '${{ x }}',
        '<<',
        '=',
        'a\n  b\n',
        '.inf',
        '+1',
      ];
      const { answer } = await server.dryRun(
        COLLECTION,
        renderManifest(
          widget({
            anything,
            free: Object.fromEntries(anything.map(key => [key, 1])),
          }),
        ),
      );
      expect(JSON.parse(answer).spec).toMatchObject({
        anything,
        free: Object.fromEntries(anything.map(key => [key, 1])),
      });
    });

    it("leaves to the dry run what it cannot check, and takes the portal's own 403 for unchecked", async () => {
      const dryRun = async (user, value, metadata) => {
        const request = widget({ unsupported: value }, metadata);
        const { reasons } = await withDryRun(
          preflight(request, context),
          request,
          kubeconfigTransport({ path: server.kubeconfig, context: user }),
          context,
        );
        return [...new Set(reasons.map(reason => reason.code))].filter(
          code => code !== 'api-unproven',
        );
      };
      expect(await dryRun('admin', '10Gi')).toEqual([]);
      expect(await dryRun('admin', 'lots')).toEqual(['dry-run', 'unchecked']);
      expect(
        await dryRun('admin', '10Gi', { name: 'w', namespace: 'nowhere' }),
      ).toContain('dry-run');
      expect(await dryRun('portal', 'lots')).toEqual(['unchecked']);
      expect((await server.request('GET', COLLECTION)).items).toEqual([]);
    });
  },
);
