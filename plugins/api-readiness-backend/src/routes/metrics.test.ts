import fs from 'node:fs';
import path from 'node:path';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import {
  gatewayEstate,
  listOf,
  PROJECT_ROOT,
  securityPolicy,
  suiteScratch,
} from 'api-readiness-test-support';
import { DEMO, startPlugin } from '../__testUtils__/backend';

const scratch = suiteScratch();

describe('metrics', () => {
  it('report verdicts, silent instances and dead sources, end what has ended, and are all that the alerts name', async () => {
    const gauges = new Map();
    const errors = jest.fn();
    const metrics = {
      createObservableGauge: name => ({
        addCallback: callback => gauges.set(name, callback),
      }),
      createCounter: name => ({
        add: (_, attributes) => errors(name, attributes),
      }),
    };
    async function read(name) {
      const points = [];
      await gauges.get(`api_readiness.${name}`)({
        observe: (value, { api, estate, owner, type, ...rest }) =>
          points.push(`${Object.values(rest)} ${value}`),
      });
      return points;
    }
    const snapshot = scratch.file(
      'lab.json',
      listOf([...gatewayEstate([]), securityPolicy('shop/login')]),
    );
    const plugin = await startPlugin(
      { repositories: DEMO.repositories, estates: [{ name: 'lab', snapshot }] },
      {
        features: [
          createServiceFactory({
            service: metricsServiceRef,
            deps: {},
            factory: () => metrics,
          }),
        ],
      },
    );
    try {
      await plugin.sync();
      expect(
        await Promise.all(
          ['verdict', 'instances', 'finding', 'source_up'].map(read),
        ),
      ).toEqual([
        ['degraded 1'],
        ['silent 1'],
        ['status-write-denied 1', 'instances-failing 1'],
        ['lab 1', 'platform 1'],
      ]);
      // Nothing was requested, so there is no share of requests to report.
      expect(
        await Promise.all(
          ['report_requestable_ratio', 'report_worked_ratio'].map(read),
        ),
      ).toEqual([[' 1'], []]);
      fs.rmSync(snapshot);
      await plugin.sync();
      expect([
        (await read('verdict'))[0],
        (await read('source_up'))[0],
        (await read('data_age_seconds')).length,
      ]).toEqual(['degraded 0', 'lab 0', 2]);
      expect(errors).toHaveBeenCalledWith('api_readiness.sync_errors', {
        type: 'estate',
        source: 'lab',
      });
    } finally {
      await plugin.backend.stop();
    }

    const known = [...gauges.keys(), 'api_readiness.sync_errors_total']
      .filter(name => !name.includes('.report_'))
      .map(name => name.replace('.', '_'));
    const named = fs
      .readFileSync(path.join(PROJECT_ROOT, 'deploy/alerts.yaml'), 'utf8')
      .match(/api_readiness_\w+/g);
    expect(new Set(named)).toEqual(new Set(known));
  });
});
