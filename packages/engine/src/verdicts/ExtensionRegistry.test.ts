import { ExtensionRegistry } from './ExtensionRegistry';

const check = { id: 'a', run: () => [] };
const cause = {
  id: 'a',
  pattern: /(?<x>a)/,
  actor: 'vendor',
  summary: '{x}',
  action: 'b',
};
const observer = {
  vendor: 'A',
  kinds: [{ group: 'g', kind: 'K' }],
  refresh() {},
  viewFrom() {},
};
const source = { name: 'a', read() {} };

describe('ExtensionRegistry', () => {
  it.each([
    ['addCheck', check, 'The check "a" is added twice.'],
    ['addCheck', { ...check, id: 'A/b' }, '"A/b" is not valid at id'],
    ['addCheck', { id: 'b' }, '"b" is not valid at run'],
    ['addCheck', undefined, 'A check is not valid'],
    ['addCauses', [cause], 'The cause "a" is added twice.'],
    ['addCauses', [{ ...cause, pattern: 'a' }], 'at pattern'],
    ['addCauses', [{ ...cause, pattern: /(?<x>a)/g }], 'the g or y flag'],
    ['addCauses', [{ ...cause, actor: 'you' }], 'at actor'],
    ['addCauses', [{ ...cause, action: '{y}' }], 'no group named "y"'],
    ['addCauses', cause, 'The list of causes is not valid'],
    [
      'addVendorObserver',
      { ...observer, vendor: 'B' },
      '"B" reports on K, which "A" already does',
    ],
    ['addVendorObserver', { ...observer, kinds: [] }, 'at kinds'],
    ['addRecordSource', source, 'The record source "a" is added twice.'],
    ['addRecordSource', { name: 'b' }, 'at read'],
  ])('%s refuses %j', (method, given, message) => {
    const registry = new ExtensionRegistry();
    registry.addCheck(check);
    registry.addCauses([cause]);
    registry.addVendorObserver(observer);
    registry.addRecordSource(source);
    expect(() => registry[method](given)).toThrow(message);
  });
});
