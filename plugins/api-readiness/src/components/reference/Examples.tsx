import { ButtonLink } from '@backstage/ui';
import {
  ANNOTATION_REQUESTS,
  type ApiReference,
  type RequestExample,
} from 'backstage-plugin-api-readiness-common';
import { useTemplatePath } from '../../hooks/useTemplatePath';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { More, Panel } from '../common/Panel';
import { Pill } from '../common/Pill';
import { Prose, SourceLink } from '../common/text';
import { EXAMPLE_PARAMETER } from '../request/useExample';

function Example({
  example: { id, source, manifest, complete, reasons },
  formPath,
}: {
  example: RequestExample;
  formPath?: string;
}): JSX.Element {
  return (
    <li className={common.tight}>
      <p className={common.inline}>
        <strong>
          {source ? <SourceLink location={source} /> : 'The smallest request'}
        </strong>
        <Pill tone={complete ? 'good' : 'warning'}>
          {complete ? 'Passes validation' : 'Incomplete'}
        </Pill>
      </p>
      {!source && (
        <p className={common.muted}>
          It is generated from the schema. Replace its values with your own.
        </p>
      )}
      {!complete && <p>Fill in or correct these:</p>}
      {reasons.length > 0 && (
        <ul className={common.bullets}>
          {reasons.map(({ path, message }, index) => (
            <li key={index}>
              <Prose>{path ? `\`${path}\`: ${message}` : message}</Prose>
            </li>
          ))}
        </ul>
      )}
      <Copyable
        actions={
          formPath && (
            <ButtonLink
              size="small"
              variant="secondary"
              href={`${formPath}?${new URLSearchParams({ [EXAMPLE_PARAMETER]: id })}`}
            >
              Start the form from it
            </ButtonLink>
          )
        }
      >
        {manifest}
      </Copyable>
    </li>
  );
}

/** Only the first is open, so that the fields stay near the top. */
export function Examples({
  api,
  reference: { examples, estate },
}: {
  api: string;
  reference: ApiReference;
}): JSX.Element {
  const templatePath = useTemplatePath(ANNOTATION_REQUESTS, api);
  const list = (some: RequestExample[]) => (
    <ul className={common.list}>
      {some.map(example => (
        <Example
          key={example.id}
          example={example}
          formPath={estate && templatePath}
        />
      ))}
    </ul>
  );
  const others = examples.slice(1);
  return (
    <Panel title={others.length > 0 ? 'Examples' : 'Example'}>
      {list(examples.slice(0, 1))}
      {others.length > 0 && (
        <More label={`More examples (${others.length})`}>{list(others)}</More>
      )}
    </Panel>
  );
}
