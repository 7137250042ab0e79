import type { Api } from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { StuckDelivery } from '../common/Delivery';
import { Section } from '../common/Panel';
import { NextStepLine } from '../common/text';
import { byUrgency } from './estateGroups';
import { EstateNames } from './EstateNames';

/** Each estate's next step. One that several estates share is given once. */
export function NextSteps({ api }: { api: Api }): JSX.Element | null {
  const steps = Map.groupBy(
    byUrgency(api.estates).filter(
      // An estate need not have every API, so a missing one has a step only if something went wrong.
      ({ next, findings, verdict }) =>
        next && (findings.length > 0 || verdict !== 'not-installed'),
    ),
    ({ next = '' }) => next,
  );
  if (steps.size === 0) return null;
  return (
    <Section title="Next steps">
      <ul className={common.list} aria-label="Next steps">
        {[...steps].map(([next, estates]) => {
          // Its state and start time are one estate's own.
          const stuck =
            estates.length === 1 &&
            estates[0].findings.find(({ code }) => code === 'delivery-stuck')
              ?.delivery;
          return (
            <li key={next} className={common.tight}>
              <div className={common.inline}>
                <EstateNames names={estates.map(({ name }) => name)} />
                {stuck && <StuckDelivery delivery={stuck} />}
              </div>
              <NextStepLine next={next} step={estates[0].step} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
