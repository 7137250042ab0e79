import { findManifest } from './editManifest';

const instance = {
  group: 'example.org',
  kind: 'Bucket',
  namespace: 'team',
  name: 'b',
};
const bucket = (name, namespace = 'team') =>
  `{ apiVersion: example.org/v1, kind: Bucket, metadata: { name: ${name}, namespace: ${namespace} } }`;

describe('findManifest', () => {
  it('takes no namesake of another namespace or group', () => {
    expect(findManifest(bucket('b', 'other'), instance)).toBeUndefined();
    expect(
      findManifest(bucket('b'), { ...instance, group: 'other.org' }),
    ).toBeUndefined();
  });

  it('removes one item of a List, and the file with the last', () => {
    const list = (...names) =>
      `kind: List\nitems:\n${names.map(name => `  - ${bucket(name)}\n`).join('')}`;
    expect(findManifest(list('a', 'b'), instance).removed()).toBe(list('a'));
    expect(
      findManifest(`# Buckets\n---\n${list('b')}`, instance).removed(),
    ).toBeUndefined();
  });
});
