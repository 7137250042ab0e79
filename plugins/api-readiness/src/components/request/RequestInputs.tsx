import {
  countOf,
  formatPath,
  type FormField,
  type PreflightReason,
  type RequestForm,
} from 'backstage-plugin-api-readiness-common/internal';
import { useContext, type ReactNode } from 'react';
import common from '../common/common.module.css';
import { More } from '../common/Panel';
import { Prose } from '../common/text';
import { Notes } from './Frame';
import { Action, ListInput, MapInput } from './inputs/collections';
import { CompositionInput, withoutChoice } from './inputs/CompositionInput';
import { ErrorTour, Place } from './inputs/errors';
import { LockedInput, whyLocked } from './inputs/LockedInput';
import { NameCheckboxes, WholeRequest } from './inputs/NameCheckboxes';
import { Fields, ObjectFields, ObjectInput } from './inputs/ObjectInput';
import { OfferSource } from './inputs/Offers';
import { EnumInput, TextInput, YamlInput } from './inputs/scalars';
import { FormState, useReasons, type FieldInput } from './inputs/shared';
import {
  unknownPaths,
  valueAt,
  valuesOf,
  withChanges,
  without,
  type Values,
} from './values';
import { invalidInputs } from './yaml';

const INPUTS: Record<FormField['type'], FieldInput> = {
  string: TextInput,
  integer: TextInput,
  number: TextInput,
  'int-or-string': TextInput,
  enum: EnumInput,
  object: ObjectInput,
  list: ListInput,
  map: MapInput,
  yaml: YamlInput,
};

const Input: FieldInput = props => {
  const Component = INPUTS[props.field.type];
  const { original } = useContext(FormState);
  const reasons = useReasons(props);
  const why = whyLocked(props, original);
  return (
    <Place path={formatPath(props.path)}>
      {why ? (
        <LockedInput
          input={props}
          why={why}
          was={valueAt(original, props.path)}
        />
      ) : (
        <Component {...props} />
      )}
      <NameCheckboxes reasons={reasons} />
    </Place>
  );
};

/** Adds the form's own errors for text that cannot be parsed, of which the preflight sees only a placeholder. */
function withParseErrors(
  reasons: PreflightReason[],
  request: Values,
): PreflightReason[] {
  const parseErrors = invalidInputs(request).map(({ path, fault }) => ({
    code: 'schema' as const,
    effect: 'blocks' as const,
    path: formatPath(path),
    message: fault,
  }));
  const isAbout = (path = '') =>
    parseErrors.some(
      input => path === input.path || path.startsWith(`${input.path}[`),
    );
  return [...parseErrors, ...reasons.filter(({ path }) => !isAbout(path))];
}

interface RequestInputsProps {
  form: RequestForm;
  request: Values;
  /** The request that is being edited, as it is in Git. */
  original?: Values;
  /** The reader's own, to choose from. */
  namespaces?: string[];
  /** Shown between the name and `spec`. */
  children?: ReactNode;
  reasons: PreflightReason[];
  wasSubmitted: boolean;
  onChange(request: unknown): void;
}

/** The name first, then `spec` as the body of the form, then the rarely used fields. */
export function RequestInputs({
  form: { root, omitted, estate, compositions },
  namespaces,
  children,
  request,
  original,
  reasons: found,
  wasSubmitted,
  onChange,
}: RequestInputsProps): JSX.Element {
  const reasons = withParseErrors(found, request);
  const { apiVersion, kind, ...body } = compositions
    ? withoutChoice(request, compositions)
    : request;
  const [metadata, ...others] = root.fields ?? [];
  const spec = others.find(
    field => field.name === 'spec' && field.type === 'object',
  );
  const change = (changes: Values) =>
    onChange(withChanges(root, request, changes));
  const metadataFields = (required: boolean) => (
    <Fields
      path={['metadata']}
      fields={
        metadata.fields?.filter(field => field.required === required) ?? []
      }
      values={valuesOf(request.metadata)}
      onChange={changes =>
        change({
          metadata: withChanges(metadata, valuesOf(request.metadata), changes),
        })
      }
    />
  );
  // A rule over the whole request is often broken only because it is half filled in.
  const general = reasons.filter(
    ({ path, code }) =>
      (!path || path === 'spec' || path === 'apiVersion') &&
      (wasSubmitted || (code !== 'rule' && code !== 'schema')),
  );
  return (
    <FormState.Provider value={{ reasons, wasSubmitted, original, Input }}>
      <WholeRequest.Provider value={{ request, onChange }}>
        <OfferSource.Provider value={{ estate, namespaces }}>
          <ErrorTour reasons={reasons} wasSubmitted={wasSubmitted}>
            <Place path="">
              <Notes reasons={general} />
              {unknownPaths(body, root).map(path => (
                <div key={formatPath(path)} className={common.actions}>
                  <span>
                    <code>{formatPath(path)}</code>{' '}
                    {valueAt(original, path) === undefined
                      ? 'is set, but this estate does not offer it.'
                      : 'is not in this form, and stays unchanged.'}
                  </span>
                  <Action
                    label={`Remove ${formatPath(path)}`}
                    onPress={() => onChange(without(request, path))}
                  >
                    Remove
                  </Action>
                </div>
              ))}
            </Place>
            {metadataFields(true)}
            {compositions && (
              <CompositionInput {...{ compositions, request, onChange }} />
            )}
            {children}
            {spec && (
              <ObjectFields
                field={spec}
                label="spec"
                path={['spec']}
                value={request.spec}
                onChange={value => change({ spec: value })}
              />
            )}
            <Fields
              path={[]}
              fields={others.filter(field => field !== spec)}
              values={request}
              onChange={change}
            />
            <More label="Labels and annotations">
              <div className={common.stack}>{metadataFields(false)}</div>
            </More>
            {omitted.length > 0 && (
              <More
                label={`${countOf(omitted.length, 'field or value', 'fields or values')} not offered`}
              >
                <ul className={common.list}>
                  {omitted.map(({ path, reason }) => (
                    <li key={path}>
                      <code>{path}</code>: <Prose>{reason}</Prose>
                    </li>
                  ))}
                </ul>
              </More>
            )}
          </ErrorTour>
        </OfferSource.Provider>
      </WholeRequest.Provider>
    </FormState.Provider>
  );
}
