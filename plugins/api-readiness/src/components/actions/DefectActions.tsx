import { TextField } from '@backstage/ui';
import {
  actionItems,
  isRange,
  isUnusableMark,
  labelOfApi,
  VALUE_LABELS,
  type Api,
  type Defect,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { Version } from '../common/PackageVersion';
import { Actions } from './Actions';
import styles from './actions.module.css';
import { EndDateField, OneOf } from './fields';
import { Proposal } from './Proposal';
import { useOwnerActions } from './useOwnerActions';
import { LABELS } from './wording';

interface DefectProps {
  api: Api;
  defect: Defect;
  /** Where the defect is shown for several APIs, all of them. */
  apis?: Pick<Api, 'id' | 'kind' | 'label'>[];
}

/** The API's pins, without ranges and unrendered templates, which name no version. */
const pinsOf = ({ packages }: Api) =>
  packages.flatMap(({ name, pinned }) =>
    pinned
      .filter(image => !image.includes('{{') && !isRange(image))
      .map(image => ({ package: name, image })),
  );

function SetFix({ api, defect }: DefectProps): JSX.Element {
  // A dialog keeps the props that it was opened with, and the fix may be pinned while it is open.
  const { data: latest = api } = usePolled(['api', api.id], client =>
    client.getApi(api.id),
  );
  const pins = new Map(
    pinsOf(latest).map(pin => [`${pin.package} ${pin.image}`, pin]),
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

function ChangeDefect({ api, defect }: DefectProps): JSX.Element {
  const [effect, setEffect] = useState(defect.effect);
  const [until, setUntil] = useState(defect.until);
  const changes = {
    ...(effect !== defect.effect && { effect }),
    ...(until !== defect.until && { until: until ?? null }),
  };
  return (
    <Proposal
      action={
        Object.keys(changes).length > 0
          ? {
              type: 'change-defect',
              api: api.id,
              defect: defect.id,
              ...changes,
            }
          : { incomplete: 'Make a change to see what it would do.' }
      }
    >
      <div className={styles.columns}>
        {!isUnusableMark(defect) && (
          <OneOf
            label={LABELS.effect}
            options={VALUE_LABELS.effect}
            value={effect}
            onChange={setEffect}
          />
        )}
        <EndDateField value={until} onChange={setUntil} />
      </div>
    </Proposal>
  );
}

function Lift({ api, defect, apis = [api] }: DefectProps): JSX.Element {
  const { mayActOn } = useOwnerActions();
  const own = apis.filter(({ id }) => mayActOn.includes(id));
  const [chosen, choose] = useState<string>();
  const from = own.length > 1 ? chosen : api.id;
  return (
    <Proposal
      action={
        from
          ? { type: 'lift-unusable', api: from, defect: defect.id }
          : { incomplete: 'Choose an API.' }
      }
    >
      {apis.length > 1 && (
        <OneOf
          label="Remove it from this API. The others keep it"
          options={Object.fromEntries(
            own.map(one => [one.id, labelOfApi(one)]),
          )}
          value={from}
          onChange={choose}
        />
      )}
    </Proposal>
  );
}

export function DefectActions(props: DefectProps): JSX.Element | null {
  const { api, defect, apis = [api] } = props;
  // A defect that is quoted from a record has no register entry to edit.
  if (defect.source !== 'register') return null;
  const isMark = isUnusableMark(defect);
  const lift = <Lift {...props} />;
  const change = <ChangeDefect {...props} />;
  return (
    <Actions
      items={apis.map(({ id }) => actionItems.defect(id, defect.id))}
      apis={[api.id]}
      subject={defect.title}
      forms={
        isMark
          ? { 'Change end date': change, 'Lift the mark': lift }
          : {
              'Set the fix': pinsOf(api).length > 0 && <SetFix {...props} />,
              'Set upstream status': <SetUpstream {...props} />,
              'Change effect or end date': change,
              Remove: lift,
            }
      }
    />
  );
}
