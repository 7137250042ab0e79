import {
  connection,
  CONNECTION_API,
  grafanaEstate,
  writeFiles,
} from 'api-readiness-test-support';
import { Lab } from '../../__testUtils__/Lab';

jest.setTimeout(60_000);

const URL = `/apis/${CONNECTION_API}/reference`;

describe("an API's reference", () => {
  const lab = new Lab();
  afterAll(() => lab.stop());

  it("shows a file beside the definition, unless it is a tenant's live request", async () => {
    const fileOf = (name: string) => {
      const [{ apiVersion, kind, spec }] = connection(`team/${name}`);
      return JSON.stringify({ apiVersion, kind, metadata: { name }, spec });
    };
    writeFiles(lab.repository, {
      'apis/payroll.json': fileOf('payroll'),
      'apis/starter.json': fileOf('starter'),
    });
    await lab.start([...grafanaEstate(), ...connection('team/payroll')]);
    const reference = await lab.plugin.get(URL);
    expect(reference.examples.map(({ source }) => source?.path)).toContain(
      'apis/starter.json',
    );
    expect(JSON.stringify(reference)).not.toContain('payroll');
    await lab.plugin.call('get', `${URL}?estate=nowhere`).expect(404);
  });
});
