import {
  crd,
  CROSSPLANE_CRDS,
  DAY,
  describeWith,
  eventually,
  KubeApiServer,
  NOW,
  object,
} from 'api-readiness-test-support';
import { judge, redact } from '../../__testUtils__/judge';
import {
  composition,
  DISK,
  kioskCrd,
  kioskRequest,
  kioskXrd,
  render,
  stuckDisk,
  withDisk,
} from '../../__testUtils__/kiosk';
import { preflight } from '../../requests/preflight';
import { definitionsIn } from '../../verdicts/assessEstate';
import { kubeconfigTransport } from './kubeconfig';
import { LiveEstate, readLiveEstate } from './LiveEstate';

jest.setTimeout(180_000);

describeWith(...KubeApiServer.programs)(
  'what an API needs on a live estate',
  () => {
    const size = {
      type: 'string',
      default: 's',
      nullable: false,
      enum: ['s', 'l'],
    };
    const fields = { size, zone: { type: 'string' } };
    let server;
    let estate;
    let latest;
    let requests;

    const optionsFor = context => ({
      transport: kubeconfigTransport({ path: server.kubeconfig, context }),
      plan: { crds: [], rules: [] },
    });
    const judged = (reading = latest) =>
      judge([], {
        files: { 'api-readiness.yaml': 'version: 1' },
        change: () => reading.observation,
        minutesLater: (Date.now() - NOW.getTime()) / 60_000 + DAY,
      });
    const expectCodes = codes =>
      eventually(async () =>
        expect(
          (await judged()).cell('Kiosk').findings.map(({ code }) => code),
        ).toEqual(codes),
      );
    async function isAllowed(request) {
      const { platform, assessment, observation } = await judged();
      return preflight(request, {
        platform,
        estate: { name: 'prod', source: 'live', assessment },
        definitions: definitionsIn(observation),
        redact,
      }).allowed;
    }

    beforeAll(async () => {
      server = await KubeApiServer.start();
      await server.apply([
        ...CROSSPLANE_CRDS,
        kioskCrd({ size }),
        kioskXrd({}, fields),
        composition('main'),
        ...render,
      ]);
      const options = optionsFor('admin');
      requests = jest.spyOn(options.transport, 'get');
      estate = new LiveEstate({
        ...options,
        onReading: reading => void (latest = reading),
      });
    });
    it('looks up a kind that a change would compose, without listing it', async () => {
      const discover = [
        { group: 'storage.k8s.io', kind: 'StorageClass' },
        { group: 'absent.example.org', kind: 'Tape' },
      ];
      await server.apply([
        {
          ...object('storage.k8s.io/v1', 'StorageClass', 'slow'),
          provisioner: 'example.org/slow',
        },
      ]);
      const options = optionsFor(undefined);
      const { observation } = await readLiveEstate({
        ...options,
        plan: { ...options.plan, discover },
      });
      expect(observation.kinds).toEqual(
        expect.arrayContaining([
          expect.objectContaining({
            kind: 'StorageClass',
            served: true,
            namespaced: false,
          }),
          expect.objectContaining({ kind: 'Tape', served: false }),
        ]),
      );
      expect(
        observation.items.filter(({ kind }) => kind === 'StorageClass'),
      ).toEqual([]);
    });

    afterAll(async () => {
      await estate?.stop();
      await server?.stop();
    });

    it('follows the served CRD while it lags behind an Established XRD', async () => {
      const request = kioskRequest({ zone: 'a' });
      await expectCodes(['schema-drift']);
      expect(await isAllowed(request)).toBe(false);
      expect(await isAllowed(kioskRequest({ size: 'l' }))).toBe(true);

      await server.apply([kioskCrd(fields)]);
      await expectCodes([]);
      expect(await isAllowed(request)).toBe(true);
      const crdWatches = requests.mock.calls
        .map(([url]) => url)
        .filter(url => /customresourcedefinitions.*watch=/.test(url));
      expect(crdWatches).not.toEqual([]);
      expect(crdWatches.join()).not.toContain('fieldSelector');
    });

    it('forgets a CRD that was deleted while its watch had expired', async () => {
      const api = { group: 'music.example.org', kind: 'Tape' };
      const tape = crd(`${api.group}/v1`, api.kind);
      await server.apply([tape]);
      const { transport } = optionsFor('admin');
      const deleted = Promise.withResolvers();
      async function* expired() {
        await deleted.promise;
        yield Buffer.from('{"type":"ERROR","object":{"code":410}}');
      }
      let definitions;
      const other = new LiveEstate({
        transport: {
          ...transport,
          get: async (url, options) =>
            /customresourcedefinitions.*watch=/.test(url)
              ? { status: 200, body: expired() }
              : transport.get(url, options),
        },
        plan: { crds: [{ ...api, id: tape.metadata.name }], rules: [] },
        onReading({ observation }) {
          definitions = definitionsIn(observation).map(({ kind }) => kind);
        },
      });
      try {
        await eventually(() => expect(definitions).toContain('Tape'));
        await server.delete([tape]);
        deleted.resolve();
        await eventually(() => expect(definitions).not.toContain('Tape'));
      } finally {
        deleted.resolve();
        await other.stop();
      }
    });

    it('reads a kind that only a Composition names, and finds an orphan of it', async () => {
      await server.apply([kioskCrd(fields), withDisk('main')]);
      await expectCodes(['kind-unserved']);

      const disk = stuckDisk(0);
      disk.metadata = {
        ...disk.metadata,
        deletionTimestamp: undefined,
        finalizers: ['example.org/held'],
      };
      await server.apply([
        crd(DISK.apiVersion, DISK.kind, { namespaced: true }),
        disk,
      ]);
      await expectCodes([]);
      await server.delete([disk]);
      await expectCodes(['deletion-stuck']);
    });

    it('keeps its verdict under a role that may not list such a kind', async () => {
      await server.apply([
        withDisk('main'),
        crd(DISK.apiVersion, DISK.kind, { namespaced: true }),
      ]);
      const apiGroups = [
        '',
        'apiextensions.k8s.io',
        'rbac.authorization.k8s.io',
        'apiextensions.crossplane.io',
        'pkg.crossplane.io',
        'fair.example.org',
      ];
      await server.grant({
        ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'portal'),
        rules: [{ apiGroups, resources: ['*'], verbs: ['list', 'watch'] }],
      });
      await eventually(async () => {
        const reading = await readLiveEstate(optionsFor('portal'));
        const { cell, observation } = await judged(reading);
        expect(observation.kinds.filter(({ error }) => error)).toMatchObject([
          { kind: 'Disk' },
        ]);
        expect(cell('Kiosk').verdict).toBe('unproven');
      });
    });
  },
);
