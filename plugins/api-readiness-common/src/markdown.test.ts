import { markdownText, withoutHostSyntax } from './markdown';

it.each([
  'Closes #1',
  'Fixes GH-2',
  'fixed: acme/platform#3',
  'resolves https://github.com/acme/platform/issues/4',
  'Implementing issue PLAT-5',
  'see !6',
  'ask @someone',
  '[skip ci]',
  '[ci skip]',
])('keeps %j from acting on the Git host, and as it looked', text => {
  for (const safe of [
    withoutHostSyntax(text),
    markdownText(text).replaceAll('\\', ''),
  ]) {
    expect(safe).not.toMatch(
      /[#!]\d|GH-\d|@\w|\[(?:skip|ci) |closes|fixe[sd]|resolves|implementing/i,
    );
    expect(safe.replaceAll('\u2060', '')).toBe(text);
    expect(withoutHostSyntax(safe)).toBe(safe);
  }
});

it('leaves ordinary prose alone', () => {
  const text =
    '### Warnings\nThe fix is pinned, and resolves nothing! [Read](https://example.org/a#b)';
  expect(withoutHostSyntax(text)).toBe(text);
});
