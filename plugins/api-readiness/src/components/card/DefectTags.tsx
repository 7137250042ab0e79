import { RiCheckboxCircleFill } from '@remixicon/react';
import {
  VALUE_LABELS,
  type Api,
  type Defect,
  type Effect,
} from 'backstage-plugin-api-readiness-common/internal';
import { Pill, type Tone } from '../common/Pill';

const TONES: Record<Effect, Tone> = {
  blocks: 'bad',
  degrades: 'warning',
  notice: 'plain',
};

const describe = (estates: string[]) =>
  estates.length > 3 ? `${estates.length} estates` : estates.join(', ');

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
  const isOpenEnded = fixedIn && !when && effect !== 'notice';
  return (
    <>
      {fixed.length === 0 ? (
        <>
          <Pill tone={TONES[effect]}>
            {isOpenEnded ? `${label} until fixed` : label}
          </Pill>
          {estates && <Pill>On {describe(estates)}</Pill>}
        </>
      ) : (
        <>
          {unfixed.length > 0 && (
            <Pill tone={TONES[effect]}>
              {label} on {describe(unfixed)}
            </Pill>
          )}
          <Pill tone="good" icon={RiCheckboxCircleFill}>
            {fixed.length === reach.length
              ? 'Fixed'
              : `Fixed on ${describe(fixed)}`}
          </Pill>
        </>
      )}
      {until && <Pill>Until {until}</Pill>}
      {evidence === 'inferred' && (
        <Pill>{VALUE_LABELS.evidence[evidence]}</Pill>
      )}
    </>
  );
}
