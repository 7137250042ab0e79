import type { Subject } from '../../entity';
import { ApiCard } from './ApiCard';
import { EstateCard } from './EstateCard';

export function SubjectCard({ subject }: { subject: Subject }): JSX.Element {
  return 'api' in subject ? (
    <ApiCard id={subject.api} />
  ) : (
    <EstateCard name={subject.estate} />
  );
}
