import { Fragment, type ReactNode } from 'react';
import common from './common.module.css';

/** Labels and their values. One without a value is left out. */
export function Facts({
  facts,
}: {
  facts: Record<string, ReactNode>;
}): JSX.Element {
  return (
    <dl className={common.facts}>
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
