import fc from 'fast-check';
import { xrd } from '../../__testUtils__/definitions';
import { platformOf, readingOf } from '../../__testUtils__/judge';
import { LimitError } from '../../util/json/limits';
import { parseCodeowners, ruleFor } from './codeowners';

const API = { 'apis/data/queue.yaml': xrd('Queue', 'acme.io') };
const entity = (owner: string, kind = 'Component', metadata = '{}') =>
  `kind: ${kind}\nmetadata: ${metadata}\nspec: { owner: '${owner}' }\n`;

async function ownerOf(files: Record<string, string>) {
  const { apis } = await platformOf({ ...API, ...files });
  return apis[0].settings.owner?.replace('group:default/', '');
}

describe('CODEOWNERS', () => {
  it.each([
    ['* @acme/a\n/apis/ @acme/b\n/docs/ @acme/c', 'b'],
    ['/apis/ @acme/b\n* @acme/a', 'a'],
    ['\ufeff*.yaml\t@Acme/Data-Team # @acme/b\r\n', 'data-team'],
    ['* @someone @acme/a', 'a'],
    ['* a@example.org @someone', 'user:default/someone'],
    ['* a@example.org', undefined],
    ['* @acme/a\n/apis/data', undefined],
    ['* @acme/a\n/apis/* @acme/b', 'a'],
    ['* @acme/a\n/apis/data/* @acme/b', 'b'],
    ['* @acme/a\n/apis/**/* @acme/b', 'b'],
    ['* @acme/a\n/APIS/ @acme/b\ndata/queue.yaml @acme/c', 'a'],
    ['[APIs][2] @acme/platform/apis\ndata/queue.yaml', 'platform-apis'],
    ['[APIs] @acme/a\n/apis/ @acme/b\n^[Style] @acme/c\n*', 'b'],
    ['* @acme/a\n[APIs] @acme/b\n!queue.yaml\n/apis/', 'a'],
    ['* @@maintainer', undefined],
  ])('%j gives %s', async (CODEOWNERS, owner) => {
    expect(await ownerOf({ CODEOWNERS })).toBe(owner);
  });

  it.each([
    ['* @user-1 @user-2', 'data', 'data'],
    ['* one@example.org @user-2', 'data', 'data'],
    ['* @user-1 @acme/a', 'data', 'a'],
    ['* @user-1', 'data', 'user:default/user-1'],
    ['* @user-1 @user-2', 'user:user-3', 'user:default/user-1'],
  ])('%j and the entity of %s give %s', async (CODEOWNERS, named, owner) => {
    expect(
      await ownerOf({ CODEOWNERS, 'catalog-info.yaml': entity(named) }),
    ).toBe(owner);
  });

  it('keeps no token that is written as an owner', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const { content } = await readingOf({
      ...API,
      CODEOWNERS: `* @${token}`,
      'catalog-info.yaml': entity(
        token,
        'Component',
        `{ namespace: ${token} }`,
      ),
    });
    expect(content.ownerClaims).toMatchObject([
      { names: ['@[redacted]'] },
      { names: ['[redacted]'], namespace: '[redacted]' },
    ]);
  });

  it('reads an escaped space', () => {
    const rules = parseCodeowners('/my\\ apis/ @acme/a', 'CODEOWNERS');
    expect(ruleFor(rules, 'my apis/x.yaml')?.handles).toEqual(['@acme/a']);
  });

  it('uses only the file that the host would', async () => {
    expect(
      await ownerOf({
        '.github/CODEOWNERS': '/x @acme/a',
        CODEOWNERS: '* @acme/b',
      }),
    ).toBeUndefined();
    expect(
      await ownerOf({
        '.gitlab/CODEOWNERS': '* @acme/a',
        'apis/CODEOWNERS': '* @acme/b',
      }),
    ).toBe('a');
  });

  it('is not applied if a pattern could be slow', async () => {
    const { apis, problems } = await platformOf({
      ...API,
      '.github/CODEOWNERS': `* @acme/a\n${'*a'.repeat(20)} @acme/b`,
      CODEOWNERS: '* @acme/c',
    });
    expect(apis[0].settings.owner).toBeUndefined();
    expect(problems).toMatchObject([
      {
        path: '.github/CODEOWNERS',
        message: expect.stringContaining('Line 2 is over the limit'),
      },
    ]);
  });

  it('takes any text, and names only owners that are in it', () => {
    const unit = fc.constantFrom(...'*/\\[]!^#?-(a \n', '**', ' @a/b', 'apis');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), text => {
        let handles: string[] = [];
        try {
          handles =
            ruleFor(parseCodeowners(text, 'CODEOWNERS'), 'apis/a')?.handles ??
            [];
        } catch (error) {
          if (!(error instanceof LimitError)) throw error;
        }
        expect(handles.filter(handle => !text.includes(handle))).toEqual([]);
      }),
      { seed: 11, numRuns: 2000 },
    );
  });
});

describe('an owner', () => {
  it.each<[Record<string, string>, string | undefined]>([
    [
      {
        'catalog-info.yaml': entity('a'),
        'apis/catalog-info.yml': entity('group:b'),
        'x/catalog-info.yaml': entity('c'),
      },
      'b',
    ],
    [
      { 'catalog-info.yaml': entity('a', 'System', '{ namespace: eu }') },
      'group:eu/a',
    ],
    [
      { 'catalog-info.yaml': `${entity('a', 'Template')}---\n${entity('b')}` },
      'b',
    ],
    [
      {
        'catalog-info.yaml': entity('a'),
        'apis/catalog-info.yaml': entity('${{ values.owner }}'),
      },
      'a',
    ],
    [{ 'catalog-info.yaml': entity('a'), CODEOWNERS: '/docs @acme/b' }, 'a'],
    [{ 'catalog-info.yaml': ': [' }, undefined],
    [
      {
        CODEOWNERS: '* @Acme/a',
        'api-readiness.yaml': "owners: { '@acme/A': infra }",
      },
      'infra',
    ],
    [
      {
        CODEOWNERS: '* a@example.org',
        'api-readiness.yaml': 'owners: { a@example.org: user:a }',
      },
      'user:default/a',
    ],
  ])('of %j is %s', async (files, owner) => {
    expect(await ownerOf(files)).toBe(owner);
  });

  it('comes from the strongest source, which is named', async () => {
    const sourceIn = async (files: Record<string, string>) =>
      (await platformOf({ ...API, ...files })).apis[0].ownerSource;
    const catalog = { 'catalog-info.yaml': entity('a') };
    const codeowners = { ...catalog, CODEOWNERS: '# Teams\n* @acme/b' };
    const register = {
      ...codeowners,
      'api-readiness.yaml': 'apis:\n  - kind: Queue\n    owner: c',
    };
    expect(
      await Promise.all([catalog, codeowners, register].map(sourceIn)),
    ).toMatchObject([
      { from: 'catalog-info', path: 'catalog-info.yaml' },
      { from: 'codeowners', line: 2, written: '@acme/b' },
      { from: 'register', line: 3 },
    ]);
    expect(await ownerOf(register)).toBe('c');
  });
});
