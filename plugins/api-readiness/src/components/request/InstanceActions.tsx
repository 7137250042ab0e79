import { ButtonLink } from '@backstage/ui';
import { ANNOTATION_OPERATION } from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import { useTemplatePath } from '../../hooks/useTemplatePath';
import common from '../common/common.module.css';

export interface InstanceIdentity {
  api: string;
  estate: string;
  namespace?: string;
  name: string;
}

/**
 * The URL of the form that edits or deletes an instance, if its estate has a request repository. The
 * URL has only the instance's identity: the form reads the rest from Git.
 */
export function useInstanceFormUrl(
  operation: 'edit' | 'delete',
  { api, estate, namespace, name }: InstanceIdentity,
): string | undefined {
  const path = useTemplatePath(ANNOTATION_OPERATION, operation);
  const { data } = usePolled(['estate', estate], client =>
    client.getEstate(estate),
  );
  if (!path || !data?.requestsGoTo) return undefined;
  const formData = JSON.stringify({ api, estate, namespace, name });
  return `${path}?${new URLSearchParams({ formData })}`;
}

/** The Edit and Delete buttons, for the operations that are available. */
export function InstanceActions({
  instance,
}: {
  instance: InstanceIdentity;
}): JSX.Element | null {
  const links = [
    { label: 'Edit', url: useInstanceFormUrl('edit', instance) },
    { label: 'Delete', url: useInstanceFormUrl('delete', instance) },
  ].filter(({ url }) => url);
  if (links.length === 0) return null;
  return (
    <div className={common.actions}>
      {links.map(({ label, url }) => (
        <ButtonLink
          key={label}
          href={url}
          size="small"
          variant="secondary"
          aria-label={`${label} ${instance.name}`}
        >
          {label}
        </ButtonLink>
      ))}
    </div>
  );
}
