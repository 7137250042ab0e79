// Schema changes on a real kube-apiserver, with generated requests living on it.
import {
  crd,
  createGenerator,
  describeWith,
  eventually,
  KubeApiServer,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { platformOf, redact } from '../../__testUtils__/judge';
import { rules } from '../../__testUtils__/requests';
import { planFor } from '../../verdicts/planFor';
import { kubeconfigTransport } from '../../estates/live/kubeconfig';
import { readLiveEstate } from '../../estates/live/LiveEstate';
import { RequestChanges } from './RequestChanges';

jest.setTimeout(300_000);

const text = { type: 'string', maxLength: 20 };
const whole = { type: 'integer', minimum: 0, maximum: 10 };
const list = (items, more = {}) => ({
  type: 'array',
  items,
  maxItems: 3,
  ...more,
});
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const map = (values, more = {}) => ({
  type: 'object',
  maxProperties: 4,
  additionalProperties: values,
  ...more,
});
const pair = { a: text, b: whole };

/** The forms that each field may take. A change goes from any of them to any other. */
const FORMS = {
  count: [
    whole,
    { ...whole, minimum: 2 },
    { ...whole, maximum: 2, exclusiveMaximum: true },
    { ...whole, multipleOf: 2 },
    text,
    undefined,
  ],
  name: [
    text,
    { ...text, minLength: 2 },
    { ...text, pattern: '^[a-z]+$' },
    { ...text, format: 'date' },
    { ...text, ...rules('isQuantity(self)') },
  ],
  tier: [
    { type: 'string', enum: ['a', 'b', 'c'], default: 'a' },
    { type: 'string', enum: ['b', 'c'], default: 'b' },
    { type: 'string', enum: ['c', 'a'] },
  ],
  tags: [
    list(text),
    list(text, { minItems: 1 }),
    list({ ...text, minLength: 1 }, { 'x-kubernetes-list-type': 'set' }),
  ],
  labels: [
    map(text),
    map({ ...text, maxLength: 2 }),
    map(text, rules("self.all(k, k != 'a')")),
    object({ a: text }),
  ],
  nested: [
    object(pair),
    object(pair, { required: ['a'] }),
    object(pair, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    object(pair, rules('self.b < 5', 'self == oldSelf')),
    object(
      { ...pair, b: { ...whole, default: 1 } },
      { required: ['b'], ...rules('self.b > 0') },
    ),
    object({ ...pair, b: { ...whole, default: 7 } }, { default: {} }),
  ],
};
const SPECS = [
  {},
  {},
  { required: ['tier'] },
  rules('has(self.tier) || has(self.tags)'),
];
const spec = fc
  .tuple(
    fc.record(
      Object.fromEntries(
        Object.entries(FORMS).map(([name, forms]) => [
          name,
          fc.constantFrom(...forms),
        ]),
      ),
    ),
    fc.constantFrom(...SPECS),
  )
  .map(([fields, more]) => JSON.parse(JSON.stringify(object(fields, more))));

const GROUP = 'test.example.org';
const definitionOf = (kind, schema) =>
  crd(`${GROUP}/v1`, kind, { schema: object({ spec: schema }) });

describeWith(...KubeApiServer.programs)(
  'a schema change, against a real API server',
  () => {
    let server;
    beforeAll(async () => {
      server = await KubeApiServer.start();
    });
    afterAll(() => server?.stop());

    const urlOf = kind => `/apis/${GROUP}/v1/${kind.toLowerCase()}s`;
    const listAll = kind => server.request('GET', urlOf(kind));
    const store = request => server.apply([request]);
    const succeeds = answer =>
      answer.then(
        () => true,
        error => (error.status === 422 ? false : Promise.reject(error)),
      );
    /** An unknown field is pruned, and not refused. */
    const create = request =>
      server.request(
        'POST',
        `${urlOf(request.kind)}?dryRun=All&fieldValidation=Ignore`,
        { ...request, metadata: { name: 'again' } },
      );

    it('names exactly the requests that the server would then refuse to create', async () => {
      const generate = createGenerator(20261012);
      const rounds = fc
        .sample(fc.tuple(spec, spec), { seed: 12, numRuns: 16, unbiased: true })
        .map(([before, after], index) => ({
          kind: `Round${index}`,
          before,
          // It tells when the server has the new schema.
          after: {
            ...after,
            properties: {
              ...after.properties,
              isNew: { type: 'boolean', default: true },
            },
          },
          requests: [],
        }));
      const definitions = side =>
        rounds.map(round => definitionOf(round.kind, round[side]));

      await server.apply(definitions('before'));
      for (const { kind, before, requests } of rounds) {
        await eventually(() => listAll(kind));
        await Promise.all(
          Array.from({ length: 30 }, async (_, index) => {
            const name = `r${index}`;
            const request = {
              apiVersion: `${GROUP}/v1`,
              kind,
              metadata: { name },
              spec: generate(before, 0),
            };
            // Server-side apply refuses some mistakes with a 500, so the server is asked first.
            if (!(await succeeds(create(request)))) return;
            await store(request);
            requests.push(request);
          }),
        );
      }

      const platformAt = side =>
        platformOf(
          Object.fromEntries(
            definitions(side).map(d => [
              `${d.metadata.name}.json`,
              JSON.stringify(d),
            ]),
          ),
        );
      const sides = {
        before: await platformAt('before'),
        after: await platformAt('after'),
      };
      const checks = new RequestChanges(sides, redact);
      const reading = await readLiveEstate({
        transport: kubeconfigTransport({
          path: server.kubeconfig,
          context: 'admin',
        }),
        plan: { ...planFor(sides.after), inspect: checks.inspectorFor('e') },
        redact,
      });
      const changes = checks.describe([{ name: 'e', ...reading }]);

      await server.apply(definitions('after'));
      const tally = { accepted: 0, refused: 0, unchecked: 0 };
      const disagreements = [];
      for (const { kind, requests } of rounds) {
        await eventually(async () =>
          expect((await listAll(kind)).items[0].spec.isNew).toBe(true),
        );
        const isNamed = (code, { metadata }) =>
          changes.some(
            change =>
              change.kind === kind &&
              change.code === code &&
              change.requests?.some(({ name }) => name === metadata.name),
          );
        for (const request of requests) {
          const accepted = await succeeds(create(request));
          const isInvalid = isNamed('request-invalid', request);
          if (!isInvalid && isNamed('not-checked', request)) tally.unchecked++;
          else if (isInvalid === accepted)
            disagreements.push({ kind, accepted, spec: request.spec });
          else tally[accepted ? 'accepted' : 'refused']++;
        }
      }
      expect(disagreements).toEqual([]);
      expect(Math.min(tally.accepted, tally.refused)).toBeGreaterThan(80);
      expect(tally.unchecked).toBeLessThan(30);
    });
  },
);
