import { Select } from '@backstage/ui';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Prose } from '../common/text';
import { Examples } from './Examples';
import { Fields } from './Fields';
import { Notes } from './Notes';
import styles from './reference.module.css';

/** An API's examples and fields. */
export function Reference({ api }: { api: string }): JSX.Element {
  const [get, set] = useUrlState();
  const usual = usePolled(['reference', api], client =>
    client.getReference(api),
  );
  const wanted = get('estate', usual.data?.estates ?? []);
  const estate = wanted === usual.data?.estate ? '' : wanted;
  const state = usePolled(
    estate ? ['reference', api, estate] : ['reference', api],
    client => client.getReference(api, estate || undefined),
  );
  const { estates = [] } = usual.data ?? {};

  return (
    <div className={`${common.root} ${common.stack}`}>
      {estates.length > 1 && (
        <div className={styles.estate}>
          <Select
            size="small"
            label="Schema on"
            options={estates.map(id => ({ id, label: id }))}
            value={estate || usual.data?.estate}
            onChange={id => set({ estate: String(id ?? '') })}
          />
        </div>
      )}
      <Loaded
        state={state}
        what="the reference"
        refusals={{
          404: (
            <Panel title="Reference">
              <p className={common.muted}>
                This API's schema has not been seen in Git or on an estate.
              </p>
            </Panel>
          ),
        }}
      >
        {reference => (
          <>
            <Examples api={api} reference={reference} />
            {reference.notes.length + reference.rules.length > 0 && (
              <Panel title="For every request">
                <Notes notes={reference.notes} />
                {reference.rules.map(rule => (
                  <p key={rule}>
                    <Prose>{rule}</Prose>
                  </p>
                ))}
              </Panel>
            )}
            <Fields reference={reference} />
          </>
        )}
      </Loaded>
    </div>
  );
}
