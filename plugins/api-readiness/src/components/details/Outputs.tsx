import type { InstanceOutputs } from 'backstage-plugin-api-readiness-common';
import { Fragment } from 'react';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { More } from '../common/Panel';
import { printYaml } from '../request/yaml';
import styles from './instance.module.css';

/** Part of a Pod's spec. It gives each of the Secret's keys as a file, since only the Secret knows their names. */
const mountOf = (secretName: string) =>
  printYaml({
    containers: [
      {
        name: 'app',
        volumeMounts: [
          { name: 'connection', mountPath: '/etc/connection', readOnly: true },
        ],
      },
    ],
    volumes: [{ name: 'connection', secret: { secretName } }],
  });

/** What a requester needs in order to use a ready instance. */
export function Outputs({
  outputs: { values, secrets },
}: {
  outputs: InstanceOutputs;
}): JSX.Element {
  return (
    <div
      className={`${styles.outputs} ${common.tight}`}
      role="group"
      aria-label="Outputs"
    >
      <dl className={common.facts}>
        {values.map(({ name, text }, index) => (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd>
              <code>{text}</code>
            </dd>
          </Fragment>
        ))}
        {secrets.map(({ namespace, name }) => (
          <Fragment key={`${namespace}/${name}`}>
            <dt>Connection Secret</dt>
            <dd>
              <code>{name}</code>
              {namespace && (
                <>
                  {' '}
                  in <code>{namespace}</code>
                </>
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
      {secrets.map(({ namespace, name }) => (
        <More
          key={`${namespace}/${name}`}
          label={`Mount ${secrets.length > 1 ? name : 'the Secret'} in a Pod`}
        >
          <p className={common.small}>
            Add this to a Pod's spec{namespace && ` in ${namespace}`}. Each key
            of the Secret becomes a file. The portal never reads the Secret.
          </p>
          <Copyable>{mountOf(name)}</Copyable>
        </More>
      ))}
    </div>
  );
}
