import { RiCheckboxCircleFill } from '@remixicon/react';
import {
  VALUE_LABELS,
  type Api,
  type Defect,
  type Effect,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { describeEstates } from '../common/names';
import { Pill, type Tone } from '../common/Pill';

const TONES: Record<Effect, Tone> = {
  blocks: 'bad',
  degrades: 'warning',
  notice: 'plain',
};

/** Outside the pill, which cannot wrap. */
function On({ estates }: { estates: string[] }): JSX.Element {
  return <span className={common.small}>on {describeEstates(estates)}</span>;
}

/** What a defect does today, and where. It has no effect on an estate that runs its fix. */
export function DefectTags({
  defect,
  api,
}: {
  defect: Defect;
  api: Pick<Api, 'estates'>;
}): JSX.Element {
  const { effect = 'notice', when, fixedIn, evidence, estates, until } = defect;
  if (until && until < new Date().toISOString().slice(0, 10))
    return <Pill>Expired after {until}</Pill>;

  const limit = estates?.map(name => name.toLowerCase());
  const reach = Object.keys(api.estates).filter(
    name =>
      api.estates[name].verdict !== 'not-installed' &&
      (limit?.includes(name.toLowerCase()) ?? true),
  );
  const fixed = reach.filter(name => defect.fixedOn?.includes(name));
  const unfixed = reach.filter(
    name => !fixed.includes(name) && api.estates[name].verdict !== 'unknown',
  );
  const label = `${VALUE_LABELS.effect[effect]}${when && effect !== 'notice' ? ' some requests' : ''}`;
  const isOpenEnded =
    fixedIn && !when && effect !== 'notice' && fixed.length === 0;
  const affected = fixed.length > 0 ? unfixed : estates;
  return (
    <>
      {(fixed.length === 0 || unfixed.length > 0) && (
        <span>
          <Pill tone={TONES[effect]}>
            {isOpenEnded ? `${label} until fixed` : label}
          </Pill>{' '}
          {affected && <On estates={affected} />}
        </span>
      )}
      {fixed.length > 0 && (
        <span>
          <Pill tone="good" icon={RiCheckboxCircleFill}>
            Fixed
          </Pill>{' '}
          {fixed.length < reach.length && <On estates={fixed} />}
        </span>
      )}
      {until && <Pill>Until {until}</Pill>}
      {evidence === 'inferred' && (
        <Pill>{VALUE_LABELS.evidence[evidence]}</Pill>
      )}
    </>
  );
}
