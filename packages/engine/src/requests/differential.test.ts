// Preflight against a real kube-apiserver, on generated requests.
import {
  createGenerator,
  describeWith,
  eventually,
  KubeApiServer,
} from 'api-readiness-test-support';
import { FIELDS, object, text } from '../__testUtils__/fields';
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
