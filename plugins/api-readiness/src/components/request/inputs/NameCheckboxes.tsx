import { Checkbox } from '@backstage/ui';
import {
  declaredNames,
  NAMES_ANNOTATION,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { createContext, useContext } from 'react';
import { valuesOf, type Values } from '../values';

export const WholeRequest = createContext<{
  request: Values;
  onChange(request: unknown): void;
}>({ request: {}, onChange: () => {} });

function withNames(request: Values, names: string[]): Values {
  const { annotations, ...metadata } = valuesOf(request.metadata);
  const { [NAMES_ANNOTATION]: _, ...kept } = valuesOf(annotations);
  if (names.length > 0) kept[NAMES_ANNOTATION] = names.join(', ');
  return {
    ...request,
    metadata:
      Object.keys(kept).length > 0
        ? { ...metadata, annotations: kept }
        : metadata,
  };
}

/** Lets the requester say that a value which only looks like a credential is a name. */
export function NameCheckboxes({
  reasons,
}: {
  reasons: PreflightReason[];
}): JSX.Element {
  const { request, onChange } = useContext(WholeRequest);
  const names = declaredNames(request);
  const paths = reasons.flatMap(({ mayBeName, path }) =>
    mayBeName && path ? [path] : [],
  );
  return (
    <>
      {paths.map(path => (
        <Checkbox
          key={path}
          isSelected={names.includes(path)}
          onChange={isName => {
            const others = names.filter(name => name !== path);
            onChange(withNames(request, isName ? [...others, path] : others));
          }}
        >
          <span>
            <code>{path}</code> is a name, not a secret
          </span>
        </Checkbox>
      ))}
    </>
  );
}
