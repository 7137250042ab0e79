/* eslint no-template-curly-in-string: off -- Terraform's templates look like this */
import {
  demoFiles,
  grafanaEstate,
  runningPackage,
} from 'api-readiness-test-support';
import { demoWith, judge } from '../__testUtils__/judge';

const provider = (name, image) =>
  `{ apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: { name: '${name}' }, spec: { package: '${image}' } }`;

async function awsPackages(name, image, ...running) {
  const { assessment } = await judge([...grafanaEstate(), ...running.flat()], {
    files: { ...demoFiles(), 'terraform/provider.yaml': provider(name, image) },
  });
  return assessment.packages
    .filter(item => /aws/.test(item.pinned ?? item.running))
    .map(item => [item.installedAs ?? item.name, item.state]);
}

describe('a pin that is a template', () => {
  it.each(['aws-${family}', 'aws-{{ .family }}'])(
    'is not called missing when its name is %s',
    async name => {
      expect(
        await awsPackages(
          name,
          `upbound/provider-${name}:v1`,
          runningPackage('Provider', 'aws-s3', 'upbound/provider-aws-s3:v1'),
        ),
      ).toEqual([['aws-s3', 'unverifiable']]);
    },
  );

  it('is found by its image when only its name is one', async () => {
    expect(
      await awsPackages(
        '${name}',
        'contrib/provider-aws:v2',
        runningPackage('Provider', 'aws', 'contrib/provider-aws:v1'),
      ),
    ).toEqual([['aws', 'drifted']]);
  });

  it('is missing when only its version is one', async () => {
    expect(await awsPackages('aws', 'contrib/provider-aws:${version}')).toEqual(
      [['aws', 'missing']],
    );
  });

  it('asks for the version, and not for a digest', async () => {
    const { cell } = await judge(grafanaEstate(), {
      files: demoWith(
        'packages/pins.yaml',
        /function-grafana@sha256:\w+/,
        'function-grafana:$${version}',
      ),
    });
    expect(cell('GrafanaProvisioningConnection').findings).toContainEqual(
      expect.objectContaining({
        code: 'pin-unverifiable',
        next: expect.stringContaining('write the version in Git'),
      }),
    );
  });
});
