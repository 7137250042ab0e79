import {
  countOf,
  type SetAsideApi,
} from 'backstage-plugin-api-readiness-common/internal';
import { SetAsideActions } from '../actions/rulings';
import common from '../common/common.module.css';
import { More, Panel } from '../common/Panel';
import { SourceLink } from '../common/text';

/** The definitions that are not offered as APIs, with the reason for each. */
export function SetAside({
  apis = [],
}: {
  apis?: SetAsideApi[];
}): JSX.Element | null {
  if (apis.length === 0) return null;
  const byCause = new Map<string, SetAsideApi[]>();
  for (const api of apis) {
    const cause = `${api.group} ${api.reason}`;
    byCause.set(cause, [...(byCause.get(cause) ?? []), api]);
  }
  return (
    <Panel title="Set aside">
      <p className={common.muted}>
        These are defined in Git, but are not shown as APIs. To show one that
        was set aside by mistake, list it under <code>apis</code> in the
        register.
      </p>
      <More label={countOf(apis.length, 'definition')}>
        <ul className={common.list}>
          {[...byCause].map(([cause, definitions]) => {
            const [{ group, reason, location }] = definitions;
            const hasOthers = definitions.some(
              api => api.location?.path !== location?.path,
            );
            return (
              <li key={cause}>
                <p>
                  <strong>{group}</strong>:{' '}
                  {definitions.map(api => api.kind).join(', ')}
                </p>
                <p>{reason}</p>
                {location && (
                  <p className={common.small}>
                    {location.repository} · <SourceLink location={location} />
                    {hasOthers && ' and other files'}
                  </p>
                )}
                <SetAsideActions definitions={definitions} />
              </li>
            );
          })}
        </ul>
      </More>
    </Panel>
  );
}
