import { redact } from '../../__testUtils__/judge';
import { explain } from './explain';
import { recogniseCause } from './recogniseCause';

const quota = {
  id: 'quota',
  pattern: /quota "(?<name>[^"]+)" exceeded(?: in (?<region>\S+))?/,
  actor: 'platform',
  summary: 'The quota {name} is used up.',
  action: 'Raise {name} ({region}).',
};
const summaryOf = text => explain(text, { redact, causes: [quota] }).summary;

describe("a module's causes", () => {
  it('fills in the first row that matches', () => {
    const rows = [{ ...quota, id: 'other', pattern: /other/ }, quota, quota];
    expect(recogniseCause('quota "cpu" exceeded in eu', rows)).toMatchObject({
      id: 'quota',
      actor: 'platform',
      summary: 'The quota cpu is used up.',
      action: 'Raise cpu (eu).',
    });
    expect(recogniseCause('all is well', rows)).toBeUndefined();
  });

  it('quotes a group as text, and at most 200 characters of it', () => {
    expect(recogniseCause('quota "$& {region}" exceeded', [quota]).action).toBe(
      'Raise $& {region} ().',
    );
    expect(summaryOf(`quota "${'x.'.repeat(500)}" exceeded`)).toHaveLength(
      'The quota  is used up.'.length + 200,
    );
  });

  it('reads an error after it is unescaped and redacted', () => {
    expect(summaryOf(`quota \\"ghp_${'a'.repeat(36)}\\"\n exceeded`)).toBe(
      'The quota [redacted] is used up.',
    );
  });

  it("replaces a denial's advice, and keeps its facts", () => {
    const denial =
      'pods is forbidden: User "ci" cannot list resource "pods" in API group "" in the namespace "a"';
    const row = {
      id: 'ci',
      pattern: /User "ci"/,
      actor: 'requester',
      summary: 'CI may not read pods.',
      action: 'Use the log service.',
    };
    expect(explain(denial, { redact }).fixManifest).toBeDefined();
    const diagnosis = explain(denial, { redact, causes: [row] });
    expect(diagnosis).toMatchObject({
      authority: 'kubernetes-rbac',
      identity: 'ci',
      causeId: 'ci',
      actor: 'requester',
      fix: 'Use the log service.',
    });
    expect(diagnosis.fixManifest).toBeUndefined();
  });
});
