import { TextAreaField } from '@backstage/ui';
import { isOverridableVerdict } from 'backstage-plugin-api-readiness-common/internal';
import { useEffect } from 'react';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Frame } from './Frame';
import { answersOf, type FieldProps } from './template';

/** Appears only to someone who may override, and only once they have chosen a blocked estate. */
export function OverrideReason({
  formData,
  onChange,
  uiSchema,
  formContext,
}: FieldProps): JSX.Element | null {
  const { api: id, estate } = answersOf(uiSchema, formContext?.formData);
  const { data: api } = usePolled(['api', id], client => client.getApi(id));
  const { data: override } = usePolled(['override', id], client =>
    client.getOverride(id),
  );
  const { data: chosen } = usePolled(['estate', estate], async client =>
    estate ? client.getEstate(estate) : undefined,
  );
  const applies =
    api &&
    override &&
    override.allowed &&
    isOverridableVerdict(api.estates[estate]?.verdict);

  // A reason that was given for another estate must not be sent while its field is hidden.
  useEffect(() => {
    if (applies === false && formData !== undefined) onChange(undefined);
  }, [applies, formData, onChange]);

  if (!applies) return null;
  return (
    <Frame label="Override">
      <div className={common.tight}>
        <TextAreaField
          label="Reason for the override"
          maxLength={2000}
          value={String(formData ?? '')}
          onChange={text => onChange(text || undefined)}
        />
        <p className={common.small}>
          You are in the team that owns this API, so you may request it here
          anyway. Your reason is audited
          {chosen?.requestsGoTo && ', and goes into the pull request'}.
        </p>
      </div>
    </Frame>
  );
}
