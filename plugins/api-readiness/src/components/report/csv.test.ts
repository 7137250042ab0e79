import { anApiReport, aReport, figures } from '../../__testUtils__/report';
import { toCsv } from './csv';

const csvOf = (more: object) => toCsv(aReport([anApiReport('Bucket', more)]));

it.each([
  ['=1+1', `"'=1+1"`],
  ['+1', `"'+1"`],
  ['-2+3', `"'-2+3"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['  =1\n+2', `"'  =1\n+2"`],
  ['\tx', `"'\tx"`],
  ['＝1', `"'＝1"`],
  ['a "b", c;=1\nd', '"a ""b"", c;=1\nd"'],
  ['équipe-数据', '"équipe-数据"'],
])('keeps %j as text', (owner, cell) => {
  expect(csvOf({ owner })).toContain(`"Bucket",${cell},,"2026-09-01"`);
});

it('writes numbers as they are, and nothing for what was not seen', () => {
  const csv = csvOf({
    current: figures({ requestable: 99.997, instances: 0 }),
  });
  expect(csv).toMatch(/^\uFEFF"api",/);
  const [names, cells] = csv
    .split('\r\n')
    .map(line => line.replaceAll('"', '').split(','));
  const row = Object.fromEntries(names.map((name, i) => [name, cells[i]]));
  expect(row).toMatchObject({
    sample_data: 'no',
    requestable_percent: '99.997',
    instances: '0',
    incidents: '0',
    worked_percent: '',
    ready_p50_seconds: '',
  });
  const previous = names.filter(name => name.startsWith('previous_'));
  expect([...new Set(previous.map(name => row[name]))]).toEqual(['']);
});
