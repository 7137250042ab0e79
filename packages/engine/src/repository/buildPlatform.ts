import {
  nextStep,
  nextStepOf,
  type Problem,
  type Repository,
} from 'backstage-plugin-api-readiness-common/internal';
import { healthRuleOf } from '../ecosystems/health/rules';
import { compositeOf, type ApiDefinition } from '../model/definitions';
import { kindKey } from '../model/kinds';
import { uniqueBy } from '../util/json/values';
import { atOnce } from '../util/runtime/timeSlices';
import { compareNames } from '../util/strings/phrases';
import type { ListedApi } from './apiIdentity';
import { chooseRegisters, type RegisterChoice } from './chooseRegisters';
import { gatherKnowledge } from './knowledge';
import { listDefinedApis, withLabels, withRegisteredApis } from './listApis';
import { createOwnerFinder } from './ownership/owners';
import { applySetAside, broughtBack } from './ownership/setAside';
import { configurationOf, nameDependencies } from './pins/dependencies';
import type { ParsedRegister } from './register/parse';
import type { KnownKinds } from './register/mistakes';
import { findDanglingReferences } from './register/references';
import { selectApis, selectorOf, selectorsIn } from './register/selectors';
import { withFixOrder } from './register/since';
import type {
  Platform,
  RepositoryContent,
  RepositoryReading,
  SourceWarning,
} from './types';
import { listUnreadKinds } from './unreadKinds';

function warningsAbout({
  name,
  type,
  readAt,
  error,
  register,
}: Repository): SourceWarning[] {
  // Issues hold no register, so unreadable issues cannot hide a block.
  if (type === 'issues') {
    return error
      ? [
          {
            message: `The issues of ${name} cannot be read now, so criteria may be out of date.`,
            ...nextStepOf(error),
            blind: false,
          },
        ]
      : [];
  }
  const fix = nextStep(
    'Platform team',
    'correct the register. The overview lists its mistakes.',
  );
  const doubts: (SourceWarning | false)[] = [
    !readAt && {
      message: `The repository ${name} has not been read, so a block that it records could be missed.`,
      ...(error
        ? nextStepOf(error)
        : nextStep('No action', 'its first read is under way.')),
      blind: true,
    },
    !!readAt &&
      !!error && {
        message: `The repository ${name} cannot be read now. Its content from the last successful read is shown.`,
        ...nextStepOf(error),
        blind: false,
      },
    register === 'broken' && {
      message: `The register of ${name} has mistakes, so a block that it records could be missed.`,
      ...fix,
      blind: true,
    },
    register === 'last-good' && {
      message: `The register of ${name} has mistakes. Its last good version is used.`,
      ...fix,
      blind: false,
      lastGood: true,
    },
  ];
  return doubts.filter(warning => warning !== false);
}

/** Finds the repositories that may affect an API: those that define it, name it or were never read. If none defines it, all of them. */
function createSourceFinder(
  apis: ListedApi[],
  choices: RegisterChoice[],
): (api: ListedApi) => Repository[] {
  const sources = choices.map(({ repository, inForce, unusedNames }) => ({
    repository,
    named: new Set(
      [...inForce.flatMap(selectorsIn), ...unusedNames].flatMap(selector =>
        selectApis(apis, selector),
      ),
    ),
  }));
  return api =>
    sources
      .filter(
        ({ repository, named }) =>
          !api.location ||
          !repository.readAt ||
          repository.type === 'issues' ||
          api.location.repository === repository.name ||
          named.has(api),
      )
      .map(source => source.repository);
}

/**
 * Joins what the repositories say into one platform.
 *
 * @param onEstates - Definitions seen on the estates. An XRD that is not in Git is an API too.
 * @param unseenEstates - Estates that have never been read. They may define a kind that a register names.
 * @public
 */
export function buildPlatform(
  readings: RepositoryReading[],
  onEstates: ApiDefinition[] = [],
  unseenEstates: string[] = [],
): Platform {
  return atOnce(platformSteps(readings, onEstates, unseenEstates));
}

/** `buildPlatform`, in steps for `inSlices`. */
export function* platformSteps(
  readings: RepositoryReading[],
  onEstates: ApiDefinition[],
  unseenEstates: string[],
): Generator<void, Platform> {
  const all = <K extends keyof RepositoryContent>(key: K) =>
    readings.flatMap<NonNullable<RepositoryContent[K]>[number]>(
      reading => reading.content?.[key] ?? [],
    );

  const [kept, aside] = [all('definitions'), all('setAside')];
  function listWith(registers: ParsedRegister[]) {
    const back = broughtBack(aside, kept, registers);
    return {
      ...listDefinedApis([...kept, ...back.map(b => b.definition)], onEstates),
      compositions: [
        ...all('compositions'),
        ...back.flatMap(b => b.compositions),
      ],
    };
  }
  const written = listWith(all('registers')).apis;
  const kinds: KnownKinds = {
    defined: written,
    all: withRegisteredApis(written, all('registers'), onEstates),
    unread: all('unreadKinds'),
    unseenEstates,
  };
  const choices = readings.map(reading => chooseRegisters(reading, kinds));
  const registers = choices.flatMap(choice => choice.inForce);
  const settings = registers.flatMap(register => register.entries.apis);
  const listedDefects = registers.flatMap(({ entries }) => entries.defects);
  const { pins, pinHistories } = nameDependencies(
    all('pins'),
    all('pinHistories'),
    [
      ...all('compositions').flatMap(({ functions }) => functions),
      ...settings.flatMap(({ packages = [] }) => packages),
      ...listedDefects.flatMap(({ fixedIn }) => fixedIn?.package ?? []),
    ],
  );
  const defects = listedDefects.map(d => withFixOrder(d, pinHistories));

  const defined = listWith(registers);
  const listed = withRegisteredApis(defined.apis, registers, onEstates);
  const offered = applySetAside(listed, aside, registers);
  const byComposite = Map.groupBy(defined.compositions, ({ composite }) =>
    kindKey(composite),
  );
  const apis = withLabels(offered.apis).map(api => {
    const compositions = byComposite.get(kindKey(compositeOf(api))) ?? [];
    const paths = [api.location, ...compositions.map(c => c.location)].flatMap(
      location => location?.path ?? [],
    );
    return { ...api, compositions, paths };
  });
  const composed = new Map(onEstates.map(one => [one.id, one.composedKinds]));
  const { knowledgeOf, records } = yield* gatherKnowledge(
    apis.map(api => ({ ...api, composedOnEstates: composed.get(api.id) })),
    all('records'),
    registers,
  );

  const referents = {
    apis: listed,
    records: all('records'),
    pins,
    pinHistories,
    defectIds: defects.map(defect => defect.id),
  };
  const looseEnds = choices.flatMap(({ inForce, mistakes }) =>
    mistakes.length > 0
      ? []
      : inForce.flatMap(r => findDanglingReferences(r, referents)),
  );
  const registerMistakes = choices.flatMap(choice => choice.mistakes);
  const byPlace = (a: Problem, b: Problem) =>
    compareNames(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0);

  const settingsByApi = Map.groupBy(
    settings.flatMap(entry =>
      selectApis(apis, selectorOf(entry)).map(api => ({ api, entry })),
    ),
    ({ api }) => api,
  );
  const defectsWithApis = defects.map(defect => ({
    defect,
    apis: defect.apis.flatMap(selector => selectApis(apis, selector)),
  }));
  const healthRules = uniqueBy(
    registers.flatMap(({ entries }) => entries.health ?? []).map(healthRuleOf),
    kindKey,
  );
  const failedRenders = readings.flatMap(({ name, content }) =>
    (content?.failedRenders ?? []).map(failed => ({
      ...failed,
      repository: name,
    })),
  );
  const surroundings = Map.groupBy(all('surroundings'), ({ api }) => api);
  const sourcesOf = createSourceFinder(apis, choices);
  const ownerOf = createOwnerFinder(apis, registers, all('ownerClaims'));
  return {
    apis: apis.map(api => ({
      ...api,
      settings: Object.assign(
        { owner: ownerOf(api)?.owner },
        ...(settingsByApi.get(api) ?? []).map(({ entry }) => entry),
      ),
      ownerSource: ownerOf(api)?.source,
      registeredDefects: defectsWithApis
        .filter(entry => entry.apis.includes(api))
        .map(entry => entry.defect),
      configuration: configurationOf(api, readings),
      surroundings: surroundings.get(api.id)?.[0],
      healthRules,
      knowledge: knowledgeOf(api.id),
      failedRenders: failedRenders.filter(
        ({ repository, path }) =>
          repository === api.location?.repository && path === api.location.path,
      ),
      doubts: sourcesOf(api).flatMap(warningsAbout),
    })),
    setAside: offered.setAside,
    records,
    inlineDecisions: new Map(
      all('records').map(({ key, decisions }) => [key, decisions]),
    ),
    pins,
    pinHistories,
    configurations: all('configurations'),
    examples: all('examples'),
    repositories: choices.map(choice => choice.repository),
    failedRenders,
    applied: readings.flatMap(({ name, content }) =>
      (content?.applied ?? []).map(one => ({ ...one, repository: name })),
    ),
    unreadKinds: listUnreadKinds(kinds.unread, listed, registers),
    provisionalRegisters: choices
      .filter(choice => choice.unconfirmed.length > 0)
      .map(choice => choice.repository.name),
    problems: [
      ...registerMistakes.toSorted(byPlace),
      ...[
        ...all('problems'),
        ...defined.problems,
        ...offered.problems,
        ...looseEnds,
        ...choices.flatMap(choice => choice.unconfirmed),
      ].sort(byPlace),
    ],
    registerMistakes,
  };
}
