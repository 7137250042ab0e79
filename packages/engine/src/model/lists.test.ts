import { unwrapLists } from './lists';

const bucket = { apiVersion: 'a.example.org/v1', kind: 'Bucket', spec: {} };
const list = (...items) => ({ apiVersion: 'v1', kind: 'List', items });
const typed = { ...bucket, kind: 'BucketList', items: [{ spec: {} }] };
const allowList = { ...bucket, kind: 'AllowList' };

describe('unwrapLists', () => {
  it.each([
    ['an object', bucket, [bucket]],
    ['a List', list(bucket, bucket), [bucket, bucket]],
    ['a typed list whose items leave out their kind', typed, [bucket]],
    ['lists within a List', list(list(bucket), typed), [bucket, bucket]],
    ['an empty list as Go writes it', { ...typed, items: null }, []],
    ['an object whose kind ends in List', allowList, [allowList]],
  ])('unwraps %s', (_, value, objects) => {
    expect(unwrapLists(value)).toEqual(objects);
  });
});
