import { Alert } from '@backstage/ui';
import type { Overview } from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';

/** What makes the verdicts incomplete. Its children say where the details are. */
export function Warnings({
  overview: {
    total,
    estates,
    platform: { repositories },
  },
  children,
}: {
  overview: Overview;
  children: ReactNode;
}): JSX.Element {
  const warnings = [
    ...estates
      .filter(estate => estate.error)
      .map(({ name }) => `The estate ${name} cannot be read.`),
    ...repositories
      .filter(repository => repository.error)
      .map(({ name }) => `The repository ${name} cannot be read.`),
    ...repositories
      .filter(
        ({ register }) => register === 'broken' || register === 'last-good',
      )
      .map(({ name }) => `The register of ${name} has errors.`),
  ];
  return (
    <>
      {warnings.length > 0 && (
        <Alert
          status="warning"
          icon
          title={warnings.join(' ')}
          description={children}
        />
      )}
      {total > 0 && estates.length === 0 && (
        <Alert
          status="info"
          icon
          title="No estate is configured, so there are no verdicts"
          description="Add one under apiReadiness.estates in app-config.yaml."
        />
      )}
    </>
  );
}
