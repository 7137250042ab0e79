// What a text input offers besides typing: the reader's namespaces, or the instances of another API.
import { Link } from '@backstage/ui';
import {
  ANNOTATION_REQUESTS,
  formatPath,
  type FormField,
} from 'backstage-plugin-api-readiness-common/internal';
import { createContext, useContext } from 'react';
import { statusCodeOf, usePolled } from '../../../hooks/usePolled';
import { useTemplatePath } from '../../../hooks/useTemplatePath';
import common from '../../common/common.module.css';
import { valueAt, type Path } from '../values';
import { WholeRequest } from './NameCheckboxes';
import type { InputProps } from './shared';
import { Suggestions } from './Suggestions';

export const OfferSource = createContext<{
  estate?: string;
  namespaces?: string[];
}>({});

interface OffersProps {
  input: InputProps;
  text: string;
  onPick(value: string): void;
}

/** Other text, such as a pasted key, must not reach a URL. */
const NAMESPACE = /^[a-z0-9-]{1,63}$/;

/** A reference's own `namespace`, or else the request's. */
function namespaceOf(request: unknown, path: Path): string | undefined {
  const field = String(path.at(-1));
  const sibling =
    field === 'name' ? 'namespace' : field.replace(/(?:Name)?$/, 'Namespace');
  return [
    valueAt(request, [...path.slice(0, -1), sibling]),
    valueAt(request, ['metadata', 'namespace']),
  ].find(
    (value): value is string =>
      typeof value === 'string' && NAMESPACE.test(value),
  );
}

function Instances({
  target: { api, label, namespaced },
  estate,
  input,
  ...rest
}: OffersProps & {
  target: NonNullable<FormField['refersTo']>;
  estate: string;
}): JSX.Element {
  const { request } = useContext(WholeRequest);
  const namespace = namespaced ? namespaceOf(request, input.path) : undefined;
  const { data, error } = usePolled(
    ['instance-refs', api, estate, namespace],
    client => client.listInstanceRefs({ api, estate, namespace, limit: 500 }),
  );
  const template = useTemplatePath(ANNOTATION_REQUESTS, api);
  const place = namespace ? `in ${namespace} on ${estate}` : `on ${estate}`;

  function status(): string | undefined {
    if (data)
      return data.items.length > 0
        ? undefined
        : `There is no ${label} that you may see ${place}.`;
    if (!error) return `Looking for each ${label} ${place}…`;
    return `${statusCodeOf(error) === 403 ? 'You may not list' : 'The portal cannot list'} instances. Type the name of the ${label}.`;
  }

  return (
    <>
      <Suggestions
        {...rest}
        label={`${label} ${place}`}
        options={(data?.items ?? []).map(instance => ({
          value: instance.name,
          note: namespace ? undefined : instance.namespace,
        }))}
      />
      <p className={common.small}>
        {status()}{' '}
        {template && (
          <Link href={template} target="_blank" variant="body-small">
            Request a new {label} first (opens in a new tab)
          </Link>
        )}
      </p>
    </>
  );
}

export function Offers({ input, ...rest }: OffersProps): JSX.Element | null {
  const { estate, namespaces = [] } = useContext(OfferSource);
  const { refersTo } = input.field;
  if (refersTo && estate)
    return <Instances {...rest} {...{ input, estate }} target={refersTo} />;
  return formatPath(input.path) === 'metadata.namespace' ? (
    <Suggestions
      {...rest}
      label="Your namespaces"
      options={namespaces.map(value => ({ value }))}
    />
  ) : null;
}
