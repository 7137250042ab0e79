import {
  demoFiles,
  eventually,
  Portal,
  suiteScratch,
} from 'api-readiness-test-support';

const REGISTER = 'api-readiness.yaml';
const scratch = suiteScratch();

it('signs the guest in as a member of an owner that only Git names', async () => {
  const files = demoFiles();
  files[REGISTER] = files[REGISTER].replace('observability', 'my-team');
  const portal = await Portal.start({
    config: {
      demo: { guestOwnsAll: true },
      apiReadiness: {
        repositories: [{ path: scratch.folder(files) }],
        catalog: {
          schedule: { frequency: { seconds: 2 }, timeout: { minutes: 1 } },
        },
      },
    },
  });
  try {
    await eventually(async () => {
      const { backstageIdentity } = await portal.get('/api/auth/guest/refresh');
      expect(backstageIdentity.identity.ownershipEntityRefs).toContain(
        'group:default/my-team',
      );
    }, 120_000);
  } finally {
    await portal.stop();
  }
}, 240_000);
