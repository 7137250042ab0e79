import { Alert } from '@backstage/ui';
import {
  isOverridableVerdict,
  labelOfApi,
  refusesRequests,
} from 'backstage-plugin-api-readiness-common/internal';
import { useEffect } from 'react';
import { apiReadinessApiRef } from '../../api';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { VerdictPill } from '../common/Pill';
import { Prose } from '../common/text';
import { useDraftFromUrl, useSavedDraft } from './draft';
import { Frame } from './Frame';
import styles from './request.module.css';
import { answersOf, type FieldProps, type Validator } from './template';

export function EstatePicker({
  formData,
  onChange,
  uiSchema,
  idSchema,
}: FieldProps): JSX.Element {
  const answers = answersOf(uiSchema);
  const id = answers.api;
  const saved = useSavedDraft(answers);
  useDraftFromUrl({ ...answers, estate: String(formData ?? '') });
  useEffect(() => {
    if (saved && formData === undefined) onChange(saved.estate);
  });
  const state = usePolled(['api', id], client => client.getApi(id));
  if (!id)
    return (
      <Alert
        status="danger"
        icon
        title="This template does not say which API it is for"
        description="The template's author must set ui:options.api on the estate picker."
      />
    );
  return (
    <Frame label="Estate">
      {saved && (
        <p role="status">
          Your earlier entries will be restored on the next step.
        </p>
      )}
      <Loaded state={state} what="the estates">
        {api => (
          <fieldset className={styles.group}>
            <legend>Where do you want your {labelOfApi(api)}?</legend>
            {Object.keys(api.estates).length === 0 && <p>{api.summary}</p>}
            {Object.entries(api.estates).map(
              ([name, { verdict, reason, next, observedAt }]) => (
                <label key={name} className={styles.estate}>
                  <input
                    type="radio"
                    name={idSchema?.$id}
                    checked={formData === name}
                    onChange={() => onChange(name)}
                  />
                  <span className={common.inline}>
                    <strong>{name}</strong>{' '}
                    <VerdictPill verdict={verdict} observedAt={observedAt} />
                  </span>
                  <span>
                    <Prose>{reason}</Prose>
                  </span>
                  {next && refusesRequests(verdict) && (
                    <span className={common.muted}>
                      <strong>Next:</strong> <Prose>{next}</Prose>
                    </span>
                  )}
                </label>
              ),
            )}
          </fieldset>
        )}
      </Loaded>
    </Frame>
  );
}

export const validateEstate: Validator = async (
  value,
  field,
  { apiHolder, formData, uiSchema },
) => {
  const client = apiHolder.get(apiReadinessApiRef);
  const { api, overrideReason } = answersOf(uiSchema, formData);
  if (!client || typeof value !== 'string') return;
  const readiness = (await client.getApi(api)).estates[value];
  if (!readiness) {
    field.addError(`No estate is named "${value}".`);
    return;
  }
  const { verdict } = readiness;
  const isOverridden =
    isOverridableVerdict(verdict) &&
    overrideReason &&
    (await client.getOverride(api)).allowed;
  if (refusesRequests(verdict) && !isOverridden)
    // The estate's row already shows the reason and the next step.
    field.addError(`${value} does not accept requests for this API now.`);
};
