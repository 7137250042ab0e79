import { Alert } from '@backstage/ui';
import type { Repository } from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';

const FIX = 'The overview lists the errors.';

function warningOf({ name, register, error }: Repository): string | undefined {
  if (register === 'last-good')
    return `The register of ${name} has errors, so its last valid version is shown. ${FIX}`;
  if (register === 'broken')
    return `The register of ${name} has errors, so its entries are missing here. ${FIX}`;
  return (
    error && `${name} cannot be read now, so its items may be out of date.`
  );
}

/** Warns of each repository whose items in the queue may not match Git. */
export function SourceWarnings(): JSX.Element {
  const { data } = usePolled(['platform'], client => client.getPlatform());
  const warnings = data?.repositories.flatMap(one => warningOf(one) ?? []);
  return (
    <>
      {warnings?.map(title => (
        <Alert key={title} role="status" status="warning" icon title={title} />
      ))}
    </>
  );
}
