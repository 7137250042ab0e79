import { shortNames } from './shortNames';

const production = (...regions: string[]) =>
  regions.map(region => `platform-production-${region}`);

it.each([
  [production('eu-west-1', 'us-east-1'), ['…eu-west-1', '…us-east-1']],
  [
    [...production('eu', 'us', 'ap'), 'platform-staging-eu', 'lab'],
    ['…eu', '…us', '…ap', 'platform-staging-eu', 'lab'],
  ],
  [
    [...production('eu'), 'platform-staging-eu'],
    ['…production-eu', '…staging-eu'],
  ],
  [
    ['prod-eu', 'prod-us', ...production('ap')],
    ['prod-eu', 'prod-us', 'platform-production-ap'],
  ],
])('heads the columns %j with %j', (names, heads) => {
  expect(shortNames(names)).toEqual(heads);
});
