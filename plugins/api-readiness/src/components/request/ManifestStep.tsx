import { toYaml } from 'backstage-plugin-api-readiness-common/internal';
import { useEffect } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { Copyable } from '../common/Copy';
import { Loaded } from '../common/Loaded';
import { More } from '../common/Panel';
import { useDraftUntilSent } from './draft';
import { FileDiffs } from './FileDiffs';
import { Frame, Notes } from './Frame';
import { EditInstead, GitFailure, Unchecked } from './notices';
import { answersOf, type Answers, type FieldProps } from './template';
import { usePreflight, usePreview } from './useAnswer';
import { UserToken } from './UserToken';
import { isSame, valuesOf } from './values';

function Manifest({
  answers,
  children,
}: {
  answers: Answers;
  children: string;
}): JSX.Element {
  const { kind, metadata } = valuesOf(answers.request);
  const fileName = `${kind}-${valuesOf(metadata).name}.yaml`.toLowerCase();
  return <Copyable fileName={fileName}>{children}</Copyable>;
}

/** The manifest comes from the preflight, so that it can be downloaded while the Git host is slow. */
function NewRequest({ answers }: { answers: Answers }): JSX.Element {
  const checked = usePreflight(answers);
  const previewed = usePreview(answers.operation && answers);
  const { data: estate } = usePolled(['estate', answers.estate], client =>
    client.getEstate(answers.estate),
  );
  const failure = previewed.data?.failure;
  return (
    <Loaded state={previewed.data ? previewed : checked} what="the manifest">
      {({ manifest, reasons }) => (
        <>
          {manifest && estate && !failure && (
            <p>
              {estate.requestsGoTo
                ? `This goes into a pull request for ${estate.name}.`
                : `No repository is set for ${estate.name}. Copy or download the manifest.`}
              {reasons.some(({ overridden }) => overridden) &&
                ' Your override is recorded only when you press Create.'}
            </p>
          )}
          {previewed.error && <Unchecked error={previewed.error} />}
          {failure && <GitFailure failure={failure} retry={previewed.reload} />}
          <Notes reasons={reasons} showsPath />
          {[failure, ...reasons].some(reason => reason?.code === 'exists') && (
            <EditInstead answers={answers} />
          )}
          {manifest && <Manifest answers={answers}>{manifest}</Manifest>}
        </>
      )}
    </Loaded>
  );
}

function Difference({ answers }: { answers: Answers }): JSX.Element {
  const previewed = usePreview(answers);
  return (
    <Loaded state={previewed} what="the difference">
      {({ files, failure, reasons, manifest }) => (
        <>
          {files.length > 0 && (
            <p>
              The pull request for {answers.estate} changes only these lines.
            </p>
          )}
          {failure && <GitFailure failure={failure} retry={previewed.reload} />}
          <Notes reasons={reasons} showsPath />
          <FileDiffs files={files} />
          {manifest && (
            <More label="The whole request">
              <Manifest answers={answers}>{manifest}</Manifest>
            </More>
          )}
        </>
      )}
    </Loaded>
  );
}

/**
 * The scaffolder's Review step takes no component, and collapses the spaces and newlines of a text. It
 * does put each item of a list on its own line, and keeps en spaces.
 */
function linesForReview(request: unknown): string[] {
  const { apiVersion, kind, metadata, ...rest } = valuesOf(request);
  return toYaml({ apiVersion, kind, metadata, ...rest })
    .trimEnd()
    .split('\n')
    .map(line =>
      line.replace(/^(?: |- )+| {2,}/g, run => run.replaceAll(' ', '\u2002')),
    );
}

/**
 * Shows what would be committed: a new manifest, or an edit's diff. A field of type `array` gets the
 * manifest's lines as its value, for the Review step. Any other has no value.
 */
export function ManifestStep({
  formData,
  onChange,
  schema,
  uiSchema,
  formContext,
}: FieldProps): JSX.Element {
  const answers = answersOf(uiSchema, formContext?.formData);
  useDraftUntilSent(answers);
  const lines =
    schema?.type === 'array' ? linesForReview(answers.request) : undefined;
  useEffect(() => {
    if (lines && !isSame(lines, formData)) onChange(lines);
  });
  const isEdit = answers.operation === 'edit';
  const Body = isEdit ? Difference : NewRequest;
  return (
    <Frame label={isEdit ? 'Difference' : 'Manifest'}>
      {answers.operation && <UserToken estate={answers.estate} />}
      <Body answers={answers} />
    </Frame>
  );
}
