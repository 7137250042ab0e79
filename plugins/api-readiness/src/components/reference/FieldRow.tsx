import type { ReferenceField } from 'backstage-plugin-api-readiness-common';
import { Fragment } from 'react';
import common from '../common/common.module.css';
import { Facts } from '../common/Facts';
import { Pill } from '../common/Pill';
import { Prose } from '../common/text';
import { Notes } from './Notes';
import styles from './reference.module.css';

const lines = (texts: string[]) =>
  texts.length > 0 &&
  texts.map((text, index) => (
    <p key={index}>
      <Prose>{text}</Prose>
    </p>
  ));

export function FieldRow({ field }: { field: ReferenceField }): JSX.Element {
  const { path, type, description, options, differences = [] } = field;
  const steps = path.split(/(?<=\.)/);
  return (
    <li className={styles.field}>
      <div className={common.tight}>
        <code>
          {steps.slice(0, -1).map((step, index) => (
            <Fragment key={index}>
              <span className={common.muted}>{step}</span>
              <wbr />
            </Fragment>
          ))}
          <strong>{steps.at(-1)}</strong>
        </code>
        <span className={common.inline}>
          <span className={common.small}>{type}</span>
          {field.required && <Pill tone="open">Required</Pill>}
          {field.immutable && <Pill>Cannot be changed</Pill>}
        </span>
      </div>
      <div className={common.tight}>
        {description && (
          <p>
            <Prose>{description}</Prose>
          </p>
        )}
        <Facts
          facts={{
            Default: field.default !== undefined && (
              <code>{JSON.stringify(field.default)}</code>
            ),
            Values: options && <code>{options.join(', ')}</code>,
            Bounds: lines(field.hints),
            Rules: lines(field.rules),
          }}
        />
        <Notes notes={field.notes} />
        {differences.map(({ estates, text }) => (
          <p key={text} className={common.inline}>
            <Pill tone="warning">Differs</Pill>
            <span>
              <strong>On {estates.join(', ')}: </strong>
              <Prose>{text}</Prose>
            </span>
          </p>
        ))}
      </div>
    </li>
  );
}
