import { plantedKey } from 'api-readiness-test-support';
import { explainRefusal } from './refusals';

describe('explainRefusal', () => {
  it("redacts the host's message before it cuts it", () => {
    const text = JSON.stringify({ message: `bad ${plantedKey().pem}` });
    const error = explainRefusal(
      { hostName: 'GitHub', name: 'acme/gitops' },
      { status: 422, text, isWrite: true, isUsersToken: false },
    );
    expect(error.message).toMatch(/422, "bad \[redacted\] ?"$/);
  });
});
