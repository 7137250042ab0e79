import type {
  Problem,
  Repository,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ParsedRegister } from './register/parse';
import { checkRegister, type KnownKinds } from './register/mistakes';
import { selectorsIn } from './register/selectors';
import type { RepositoryReading } from './types';

export interface RegisterChoice {
  repository: Repository;
  inForce: ParsedRegister[];
  mistakes: Problem[];
  /** Kinds that the registers in use name, and that only an unreadable estate could define. */
  unconfirmed: Problem[];
  /** Words in the unused registers that may name an API. */
  unusedNames: string[];
}

/** Chooses between a repository's current registers, its last good ones, and none. */
export function chooseRegisters(
  {
    name,
    type = 'files',
    readAt,
    error,
    content,
    lastGoodRegisters,
  }: RepositoryReading,
  kinds: KnownKinds,
): RegisterChoice {
  const source = { name, type, readAt, error };
  const written = content?.registers ?? [];
  // Do not replace the last good register with one that names an unconfirmed kind: a typo could lift a block.
  const unseenEstates = lastGoodRegisters?.length ? [] : kinds.unseenEstates;
  const checks = written.map(register =>
    checkRegister(register, { ...kinds, unseenEstates }),
  );
  const mistakes = [
    ...(content?.registerMistakes ?? []),
    ...checks.flatMap(check => check.mistakes),
  ];
  if (mistakes.length === 0) {
    return {
      repository: {
        ...source,
        register: written.length > 0 ? 'current' : 'none',
      },
      inForce: written,
      mistakes,
      unconfirmed: checks.flatMap(check => check.unconfirmed),
      unusedNames: [],
    };
  }
  const inForce = lastGoodRegisters ?? [];
  return {
    repository: {
      ...source,
      register: inForce.length > 0 ? 'last-good' : 'broken',
    },
    inForce,
    mistakes,
    unconfirmed: [],
    unusedNames: [
      ...written.flatMap(selectorsIn),
      ...(content?.brokenRegisterWords ?? []),
    ],
  };
}
