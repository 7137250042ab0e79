import { Alert, Button, ButtonLink } from '@backstage/ui';
import type { RequestPreview } from 'backstage-plugin-api-readiness-common';
import { useHref } from 'react-router-dom';
import { reasonOf } from '../common/Loaded';
import { Prose } from '../common/text';
import { useInstanceFormUrl } from './InstanceActions';
import type { Answers } from './template';
import { valuesOf } from './values';

interface NoticeProps {
  status: 'info' | 'warning' | 'danger';
  title: string;
  children: string;
  action?: { label: string; onPress(): void };
}

export function Notice({
  status,
  title,
  children,
  action,
}: NoticeProps): JSX.Element {
  return (
    <Alert
      role={status === 'danger' ? 'alert' : 'status'}
      status={status}
      icon
      title={title}
      description={<Prose>{children}</Prose>}
      customActions={
        action && (
          <Button size="small" variant="secondary" onPress={action.onPress}>
            {action.label}
          </Button>
        )
      }
    />
  );
}

export const NoInstance = (): JSX.Element => (
  <Notice status="info" title="No instance is selected">
    Open the instance in its API's Readiness tab, and press Edit or Delete
    there.
  </Notice>
);

export const Restored = ({ discard }: { discard(): void }): JSX.Element => (
  <Notice
    status="info"
    title="Your earlier entries were restored"
    action={{ label: 'Discard them', onPress: discard }}
  >
    Credentials and override reasons are never saved.
  </Notice>
);

export const Unchecked = ({ error }: { error: Error }): JSX.Element => (
  <Notice status="warning" title="Your request cannot be checked now">
    {reasonOf(error)}
  </Notice>
);

/** Says why no pull request can be opened now. */
export function GitFailure({
  failure: { code, message },
  retry,
}: {
  failure: NonNullable<RequestPreview['failure']>;
  retry(): void;
}): JSX.Element {
  return (
    <Notice
      status="danger"
      title="No pull request can be opened"
      action={
        code === 'host' ? { label: 'Try again', onPress: retry } : undefined
      }
    >
      {message}
    </Notice>
  );
}

/** For a create whose name is in use. */
export function EditInstead({
  answers: { api, estate, request },
}: {
  answers: Answers;
}): JSX.Element | null {
  const { namespace, name } = valuesOf(valuesOf(request).metadata);
  const url = useInstanceFormUrl('edit', {
    api,
    estate,
    namespace: typeof namespace === 'string' ? namespace : undefined,
    name: String(name),
  });
  // The scaffolder keeps its step and its values when only the template changes, so this loads a new page.
  const { href } = new URL(useHref(url ?? ''), window.location.origin);
  if (!url) return null;
  return (
    <div>
      <ButtonLink href={href} size="small" variant="secondary">
        Edit {String(name)} instead
      </ButtonLink>
    </div>
  );
}
