import { describePullRequest } from './requestWording';

it("keeps other people's text as text in a pull request", () => {
  const reasons = [
    {
      code: 'api-blocked',
      effect: 'warns',
      overridden: true,
      message: 'Blocked.',
    },
    { code: 'narrowing', effect: 'warns', message: 'Ask @all\n/merge ![x](y)' },
  ];
  const { description } = describePullRequest(
    { reasons, subject: { kind: 'Bucket', name: 'b' } },
    { operation: 'create', estate: 'prod', overrideReason: '```\n/merge' },
  );
  expect(description).toContain('````text\n```\n/merge\n````');
  expect(description).toContain(
    '- **narrowing**: Ask @\u2060all /merge \\!\\[x\\](y)',
  );
});
