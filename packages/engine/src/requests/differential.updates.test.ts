// Edits against a real kube-apiserver: instances are made under a loose schema, which is then tightened.
import {
  createGenerator,
  describeWith,
  eventually,
  KubeApiServer,
} from 'api-readiness-test-support';
import { FIELDS, UPDATE_FIELDS } from '../__testUtils__/fields';
import {
  rules,
  widget,
  widgetContext,
  widgetCrd,
} from '../__testUtils__/requests';
import { kubeconfigTransport } from '../estates/live/kubeconfig';
import { isMapping } from '../util/json/values';
import { withDryRun } from './dryRun';
import { preflight } from './preflight';

jest.setTimeout(300_000);

const COLLECTION = '/apis/test.example.org/v1/namespaces/default/widgets';
const ALL_FIELDS = { ...FIELDS, ...UPDATE_FIELDS };
const LOOSE = widgetCrd({ 'x-kubernetes-preserve-unknown-fields': true });
const TIGHT = widgetCrd({
  properties: {
    ...ALL_FIELDS,
    note: { type: 'string' },
    size: {
      type: 'string',
      maxLength: 20,
      ...rules({
        rule: 'quantity(self).compareTo(quantity(oldSelf)) >= 0',
        messageExpression: "'It was ' + oldSelf",
      }),
    },
  },
});
const named = (name, spec) => widget(spec, { name, namespace: 'default' });

/** Keeps the value, replaces it, reorders it, or changes one part of it. */
function edited(value, fresh, way) {
  if (way === 0) return value;
  if (way > 1 && Array.isArray(value) && Array.isArray(fresh))
    return way === 2
      ? value.toReversed()
      : [...value.slice(0, 1), ...fresh.slice(0, 1)];
  if (way > 1 && isMapping(value) && isMapping(fresh))
    return { ...value, ...Object.fromEntries(Object.entries(fresh).slice(-1)) };
  return fresh;
}

describeWith(...KubeApiServer.programs)(
  'an edit, against a real API server',
  () => {
    const generate = createGenerator(20261226);
    const fields = Object.entries(ALL_FIELDS);
    const stored = Array.from({ length: 8 * fields.length }, (_, index) => {
      const [name, schema] = fields[index % fields.length];
      return named(`w${index}`, { [name]: generate(schema, 0.1) });
    });
    const versions = new Map();
    let server;
    let context;

    beforeAll(async () => {
      server = await KubeApiServer.start();
      await server.apply([LOOSE]);
      await eventually(() => server.request('GET', COLLECTION));
      for (const request of [
        ...stored,
        named('live', { size: '777Gi', note: 'only-on-the-estate' }),
      ]) {
        const { metadata } = await server.request('POST', COLLECTION, request);
        versions.set(metadata.name, metadata.resourceVersion);
      }
      await server.apply([TIGHT]);
      await eventually(async () => {
        const probe = JSON.stringify(widget({ bounded: 'long' }));
        if ((await server.dryRun(COLLECTION, probe)).accepted)
          throw new Error('The loose schema is still served');
      });
      context = await widgetContext(TIGHT);
    });
    afterAll(() => server?.stop());

    const refusalOf = ({ metadata, ...rest }) =>
      server
        .request(
          'PUT',
          `${COLLECTION}/${metadata.name}?dryRun=All&fieldValidation=Strict`,
          {
            ...rest,
            metadata: {
              ...metadata,
              resourceVersion: versions.get(metadata.name),
            },
          },
        )
        .then(
          () => undefined,
          error => {
            if (![400, 422].includes(error.status)) throw error;
            return JSON.parse(error.answer).message;
          },
        );

    it('agrees on every generated edit that it could check', async () => {
      const tally = {
        accepted: 0,
        ratcheted: 0,
        refused: 0,
        byOldSelf: 0,
        unchecked: 0,
      };
      const disagreements = [];
      for (const previous of stored) {
        const [[name, value]] = Object.entries(previous.spec);
        for (const way of [0, 1, 2, 3]) {
          const request = named(previous.metadata.name, {
            [name]: edited(value, generate(ALL_FIELDS[name], 0.05), way),
            note: 'edited',
          });
          const { allowed, reasons } = preflight(request, {
            ...context,
            previous,
          });
          const answer = await refusalOf(request);
          const asCreate = preflight(request, context).allowed;
          if (allowed && reasons.some(reason => reason.code === 'unchecked'))
            tally.unchecked++;
          else if (allowed !== (answer === undefined))
            disagreements.push(
              JSON.stringify([
                previous.spec,
                request.spec,
                answer,
                reasons.map(r => r.message),
              ]),
            );
          else if (allowed) tally[asCreate ? 'accepted' : 'ratcheted']++;
          else tally[asCreate ? 'byOldSelf' : 'refused']++;
        }
      }
      expect(disagreements.slice(0, 25)).toEqual([]);
      const { unchecked, ...agreed } = tally;
      expect(Math.min(...Object.values(agreed))).toBeGreaterThan(100);
      expect(unchecked).toBeLessThan(200);
    });

    describe('its dry run', () => {
      const dryRun = async (name, spec, user = 'admin') => {
        const request = named(name, spec);
        const given = { ...context, previous: named(name, { size: '1Gi' }) };
        const { reasons } = await withDryRun(
          preflight(request, given),
          request,
          kubeconfigTransport({ path: server.kubeconfig, context: user }),
          given,
        );
        return reasons.filter(reason => reason.code !== 'api-unproven');
      };

      it('is an update, which stores nothing', async () => {
        expect(await dryRun('live', { size: '800Gi' })).toEqual([]);
        expect(
          (await server.request('GET', `${COLLECTION}/live`)).spec.size,
        ).toBe('777Gi');
      });

      it('names the field that is refused, and nothing of the live spec', async () => {
        const reasons = await dryRun('live', { size: '2Gi' });
        expect(reasons[0]).toMatchObject({
          code: 'dry-run',
          message:
            'The estate refuses it, with 422: The change is invalid, at spec.size.',
        });
        expect(JSON.stringify(reasons)).not.toMatch(/777|only-on/);
      });

      it('withholds the whole object, which a server quotes when it does not know a field', async () => {
        const request = named('live', { stray: 1 });
        const { reasons } = await withDryRun(
          { allowed: true, reasons: [] },
          request,
          kubeconfigTransport({ path: server.kubeconfig, context: 'admin' }),
          { ...context, previous: named('live', {}) },
        );
        expect(reasons.map(reason => reason.message)).toEqual([
          'The estate refuses it, with 422: The change is invalid.',
        ]);
      });

      it('is a create if the instance has not arrived, and unchecked without permission', async () => {
        expect(await dryRun('absent', { size: '2Gi' })).toEqual([]);
        expect(await dryRun('live', { size: '2Gi' }, 'portal')).toMatchObject([
          { code: 'unchecked' },
          { code: 'unchecked' },
        ]);
      });
    });
  },
);
