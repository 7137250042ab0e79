import { TextField } from '@backstage/ui';
import {
  actionItems,
  isRange,
  isUnusableMark,
  VALUE_LABELS,
  type Api,
  type Defect,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { Version } from '../common/PackageVersion';
import { Actions } from './Actions';
import { OneOf } from './fields';
import { Proposal } from './Proposal';
import { LABELS } from './wording';

interface DefectProps {
  api: Api;
  defect: Defect;
}

/** The API's pins, without ranges and unrendered templates, which name no version. */
const pinsOf = ({ packages }: Api) =>
  packages.flatMap(({ name, pinned }) =>
    pinned
      .filter(image => !image.includes('{{') && !isRange(image))
      .map(image => ({ package: name, image })),
  );

function SetFix({ api, defect }: DefectProps): JSX.Element {
  const pins = new Map(
    pinsOf(api).map(pin => [`${pin.package} ${pin.image}`, pin]),
  );
  const [chosen, choose] = useState<string>();
  const pin = pins.get(chosen ?? '');
  return (
    <Proposal
      action={
        pin
          ? { type: 'set-fixed-in', api: api.id, defect: defect.id, ...pin }
          : {
              incomplete:
                'Choose a pin. If none has the fix, pin the fixed version in Git first.',
            }
      }
    >
      <OneOf
        label="The pin that has the fix"
        options={Object.fromEntries(
          [...pins].map(([key, { package: name, image }]) => [
            key,
            <span>
              {name} <Version image={image} />
            </span>,
          ]),
        )}
        value={chosen}
        onChange={choose}
      />
    </Proposal>
  );
}

function SetUpstream({
  api,
  defect: { id, upstream },
}: DefectProps): JSX.Element {
  const [status, setStatus] = useState(upstream?.status ?? 'filed');
  const [url, setUrl] = useState(upstream?.url ?? '');
  return (
    <Proposal
      action={{
        type: 'set-upstream',
        api: api.id,
        defect: id,
        status,
        url: url.trim() || undefined,
      }}
    >
      <OneOf
        label="Upstream status"
        options={VALUE_LABELS.upstream}
        value={status}
        onChange={setStatus}
      />
      <TextField
        type="url"
        label={LABELS.url}
        secondaryLabel="optional"
        value={url}
        onChange={setUrl}
      />
    </Proposal>
  );
}

export function DefectActions(props: DefectProps): JSX.Element | null {
  const { api, defect } = props;
  // A defect that is quoted from a record has no register entry to edit.
  if (defect.source !== 'register') return null;
  const isMark = isUnusableMark(defect);
  const lift = (
    <Proposal
      action={{ type: 'lift-unusable', api: api.id, defect: defect.id }}
    />
  );
  return (
    <Actions
      items={[actionItems.defect(api.id, defect.id)]}
      apis={[api.id]}
      subject={defect.title}
      forms={
        isMark
          ? { 'Lift the mark': lift }
          : {
              'Set the fix': pinsOf(api).length > 0 && <SetFix {...props} />,
              'Set upstream status': <SetUpstream {...props} />,
              Remove: lift,
            }
      }
    />
  );
}
