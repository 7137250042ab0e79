import fs from 'node:fs';
import path from 'node:path';
import { demoFiles, suiteScratch } from 'api-readiness-test-support';
import { platformOf, readingOf } from '../__testUtils__/judge';
import { buildPlatform } from './buildPlatform';
import { loadDirectory } from './directory';
import { readIssue } from './records/readIssue';

describe('records', () => {
  it.each([
    ['>'.repeat(200), 'limit of 98 levels'],
    ['- a\n'.repeat(60_000), 'limit of 250,000 Markdown elements'],
    ['['.repeat(300_000), 'limit of 250,000 Markdown elements'],
    [`---\n${'a: b\n'.repeat(20_000)}---\n`, 'limit of 64 KB'],
    ['', 'The file is empty.'],
  ])('refuses file %#, and reads the rest', async (text, message) => {
    const { problems, records } = await platformOf({
      'adr/1.md': text,
      'adr/2.md': '# Two',
    });
    expect(problems).toMatchObject([
      { path: 'adr/1.md', message: expect.stringContaining(message) },
    ]);
    expect(records).toMatchObject([{ title: 'Two' }]);
  });

  it('keeps the text of an issue that is past a limit', () => {
    const body = '>'.repeat(200);
    const issue = {
      project: 'a/b',
      number: 1,
      title: 'A',
      body,
      isOpen: true,
      labels: [],
    };
    expect(readIssue(issue, 'issues').body).toBe(body);
  });

  it('reads no-break spaces as spaces', async () => {
    const { records } = await platformOf({
      'adr/1.md': '---\nstatus:\u00a0accepted\n---\n#\u00a0Use\u00a0Git',
    });
    expect(records).toMatchObject([{ title: 'Use Git', status: 'accepted' }]);
  });

  it('links the same records afresh when the APIs change', async () => {
    const records = await readingOf(
      { 'adr/1.md': '# Keep MessageQueue' },
      'docs',
    );
    const linked = (...others: (typeof records)[]) =>
      buildPlatform([records, ...others]).records[0].apis;
    expect(linked()).toEqual([]);
    expect(linked(await readingOf(demoFiles()))).toEqual([
      'messagequeues.platform.example.org',
    ]);
    expect(linked()).toEqual([]);
  });
});

describe('loadDirectory', () => {
  const scratch = suiteScratch();

  it('reports a link that hides what would have been read', async () => {
    const root = scratch.folder({ 'config/register.yaml': 'version: 1' });
    fs.symlinkSync(
      'config/register.yaml',
      path.join(root, 'api-readiness.yaml'),
    );
    fs.symlinkSync(scratch.folder({ 'a.yaml': 'a' }), path.join(root, 'apis'));
    fs.symlinkSync('missing', path.join(root, 'gone.yaml'));
    expect(await loadDirectory(root, ['config'])).toEqual([
      {
        path: 'api-readiness.yaml',
        refusal: expect.stringContaining('is a link'),
      },
      { path: 'apis', refusal: expect.stringContaining('leads outside') },
      { path: 'gone.yaml', refusal: 'This link leads nowhere.' },
    ]);
  });

  it('applies .gitignore as Git does, within a limit', async () => {
    const root = scratch.folder({
      '.gitignore': '*.json\nTASKS/\n',
      'a.json': '',
      'costly/.gitignore': '*a'.repeat(15),
      'kept/.gitignore': '!b.json\n',
      'kept/b.json': '',
      'tasks/c.md': '',
    });
    expect(await loadDirectory(root)).toMatchObject([
      { path: 'costly/.gitignore', refusal: expect.stringContaining('limit') },
      { path: 'kept/b.json' },
      { path: 'tasks/c.md' },
    ]);
    expect(await loadDirectory(root, [], { withIgnored: true })).toMatchObject([
      { path: 'a.json' },
      { path: 'kept/b.json' },
      { path: 'tasks/c.md' },
    ]);
  });
});
