import { Alert } from '@backstage/ui';
import type { Repository } from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';

const FIX = 'The overview lists the mistakes.';

function warningOf({ name, register, error }: Repository): string | undefined {
  if (register === 'last-good')
    return `The register of ${name} has mistakes, so this is its last good copy. ${FIX}`;
  if (register === 'broken')
    return `The register of ${name} has mistakes, so its entries are missing here. ${FIX}`;
  return (
    error && `${name} cannot be read now, so its items may be out of date.`
  );
}

/** Says where the queue is not what Git now holds. */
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
