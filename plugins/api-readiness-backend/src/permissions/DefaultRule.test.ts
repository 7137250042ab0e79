import { namespacesIn } from 'api-readiness-engine';
import { DefaultRule } from './DefaultRule';
import { Ownership } from './Ownership';

const OWNER = 'group:default/data';
const state = {
  platform: { apis: [{ id: 'db', settings: { owner: OWNER } }] },
  statuses: [
    { name: 'has', assessment: { apis: { db: { verdict: 'usable' } } } },
    {
      name: 'lacks',
      assessment: { apis: { db: { verdict: 'not-installed' } } },
    },
  ],
};
const ruleFor = (
  refs,
  { admins = [], namespaces = { owners: [], controllers: [] } } = {},
) =>
  new DefaultRule(
    new Ownership(
      { admins, tenants: new Map() },
      state,
      new Map([['has', namespaces]]),
    ),
    { refs, requested: [] },
  );

it('leaves an item without an owner to admins, and to anyone while none is named', () => {
  const admins = ['group:default/platform'];
  expect(
    [
      ruleFor([]),
      ruleFor([OWNER], { admins }),
      ruleFor(admins, { admins }),
    ].map(rule => rule.mayReview({})),
  ).toEqual([true, false, true]);
  expect(ruleFor([]).mayReview({ owner: OWNER })).toBe(false);
});

it("shows an owner only the errors of estates that have their API, and no ownerless API's instances", () => {
  const rule = ruleFor([OWNER]);
  expect(
    [
      { estate: 'has' },
      { estate: 'lacks' },
      { estate: 'has', api: 'other' },
    ].map(scope => rule.mayRead(scope)),
  ).toEqual([true, false, false]);
});

it('closes the namespaces that controllers run in, and all while their owners have never been read', () => {
  const bound = (namespace, group) => [
    {
      type: 'role',
      name: namespace,
      rules: [{ verbs: ['create'], groups: [group] }],
    },
    {
      type: 'binding',
      name: namespace,
      role: { name: namespace },
      subjects: [{ kind: 'ServiceAccount', name: 'a', namespace }],
    },
  ];
  const items = [
    ...bound('operators', 'apps'),
    ...bound('shop', 'authentication.k8s.io'),
    { type: 'namespace', name: 'books', owner: OWNER },
  ];
  const refused = [
    { group: '', kind: 'Namespace', error: { message: 'Forbidden' } },
  ];
  const open = namespaces =>
    ['operators', 'shop'].filter(namespace =>
      ruleFor([], { namespaces }).mayCreate({ estate: 'has', namespace }),
    );

  const read = namespacesIn({ items, kinds: [], isComplete: true });
  expect(open(read)).toEqual(['shop']);
  expect(
    open(namespacesIn({ items, kinds: refused, isComplete: true })),
  ).toEqual([]);
  expect(
    namespacesIn({ items: [], kinds: refused, isComplete: false }, read),
  ).toEqual(read);
});
