import type {
  Problem,
  Repository,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ParsedRegister } from './register/parse';
import { checkRegister, type KnownKinds } from './register/references';
import { selectorsIn } from './register/selectors';
import type { RepositoryReading } from './types';

export interface RegisterChoice {
  repository: Repository;
  inForce: ParsedRegister[];
  mistakes: Problem[];
  /** Kinds that the registers in force name, and that only an unreadable estate could define. */
  unconfirmed: Problem[];
  /** What may name an API, in registers that are not in force. */
  unusedNames: string[];
}

/** Decides whether a repository's registers are in force as written, as last good, or not at all. */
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
  // A name that cannot be confirmed never displaces a register that was: it might replace one that blocks.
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
