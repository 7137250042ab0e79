import {
  MissingAnnotationEmptyState,
  useEntity,
  useEntityRefLink,
} from '@backstage/plugin-catalog-react';
import { ANNOTATION_API } from 'backstage-plugin-api-readiness-common';
import {
  instanceAnnotationOf,
  subjectOf,
  TAB_PATH,
  type Subject,
} from '../entity';
import { ActionDialogs } from './actions/ActionDialogs';
import { InstanceCard } from './instance/InstanceCard';
import { DetailsHref } from './card/links';
import { SubjectCard } from './card/SubjectCard';
import { Details } from './details/Details';
import { Reference } from './reference/Reference';

function ForEntity({
  view: View,
}: {
  view: (props: { subject: Subject }) => JSX.Element;
}): JSX.Element {
  const { entity } = useEntity();
  const linkTo = useEntityRefLink();
  const subject = subjectOf(entity);
  const instance = instanceAnnotationOf(entity);
  if (instance) return <InstanceCard annotation={instance} />;
  if (!subject)
    return <MissingAnnotationEmptyState annotation={ANNOTATION_API} />;
  return (
    <DetailsHref.Provider value={linkTo(entity) + TAB_PATH}>
      <ActionDialogs>
        <View subject={subject} />
      </ActionDialogs>
    </DetailsHref.Provider>
  );
}

export function EntityCard(): JSX.Element {
  return <ForEntity view={SubjectCard} />;
}

export function EntityContent(): JSX.Element {
  return <ForEntity view={Details} />;
}

export function EntityReference(): JSX.Element {
  const api = useEntity().entity.metadata.annotations?.[ANNOTATION_API];
  return api ? (
    <Reference api={api} />
  ) : (
    <MissingAnnotationEmptyState annotation={ANNOTATION_API} />
  );
}
