// How schema changes affect the requests on each estate, and those in a folder.
import {
  countOf,
  nextStep,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { compositeOf, type ApiDefinition } from '../../model/definitions';
import { EstateView, objectKey } from '../../model/EstateView';
import { groupKindOf, isSameKind } from '../../model/kinds';
import type { EstateReading } from '../../model/observation';
import { fingerprint } from '../../util/json/fingerprint';
import { asMapping, mapStrings, type Mapping } from '../../util/json/values';
import type { Redactor } from '../../util/redaction/redact';
import { naming } from '../naming';
import {
  AUTHOR,
  isSetAside,
  pairApis,
  type ApiPair,
  type Sides,
} from '../sides';
import { instancesOf } from '../users';
import {
  describeDifferences,
  describeOutcomes,
  type ChangeDetails,
} from './describeOutcomes';
import {
  nameOf,
  RequestChecker,
  versionOf,
  type CheckedApi,
} from './RequestChecker';

export interface RequestDocument {
  file: string;
  line: number;
  value: unknown;
}

const notChecked = (message: string): ChangeDetails => ({
  code: 'not-checked',
  effect: 'notice',
  message,
  ...nextStep(
    AUTHOR,
    'give a live estate, a snapshot from kubectl, or a folder of requests with --requests.',
  ),
});

/** A notice about the estate's requests that could not be checked, if any. */
function uncheckedRequests(
  api: CheckedApi,
  view?: EstateView,
): ChangeDetails | undefined {
  if (!view || api.kinds.some(kind => view.errorOf(kind)))
    return notChecked(
      "The API's schema changes, but its requests on this estate could not be read, so they were not checked.",
    );
  const unseen = instancesOf(api.after, view).filter(
    resource => !api.requests.has(objectKey(resource)),
  );
  if (unseen.length === 0) return undefined;
  return {
    ...notChecked(
      `The API's schema changes, but ${countOf(unseen.length, 'request')} could not be checked: a snapshot from api-readiness holds no spec.`,
    ),
    count: unseen.length,
  };
}

/** Reports request files that use an API or version that the change removes. */
function orphanedFiles(
  { before, successor: after }: ApiPair,
  all: RequestDocument[],
): ChangeDetails[] {
  if (!before) return [];
  const serves = (definition: ApiDefinition | undefined, object: Mapping) =>
    definition &&
    [definition, compositeOf(definition)].some(kind =>
      isSameKind(kind, groupKindOf(object)),
    ) &&
    Object.hasOwn(definition.servedSchemas, versionOf(object));
  const lost = all
    .map(({ value, ...source }) => ({ object: asMapping(value), source }))
    .filter(({ object }) => serves(before, object) && !serves(after, object));
  return [...Map.groupBy(lost, ({ object }) => versionOf(object))].map(
    ([version, group]) => {
      const { who, ...named } = naming(
        group.map(({ object, source }) => ({ ...nameOf(object), ...source })),
        'request',
      );
      return {
        code: after ? 'version-removed' : 'api-removed',
        effect: 'breaks',
        version,
        message: `${after ? `${version} would no longer be served` : "This API's definition would be deleted"}, but it is used in the files of ${who}.`,
        ...nextStep(
          AUTHOR,
          `${after ? 'move those requests to another version' : 'remove those requests'} first.`,
        ),
        ...named,
      };
    },
  );
}

export class RequestChanges {
  readonly #checkers = new Map<string, RequestChecker>();

  constructor(
    private readonly sides: Sides,
    private readonly redact: Redactor,
  ) {}

  /** To be called with each of an estate's objects, as it arrives. */
  inspectorFor(estate: string): (object: Mapping) => void {
    const checker = this.#checkerFor(estate);
    return object => checker.inspect(object);
  }

  /** @param documents - The requests in the `--requests` folder, if one was given. */
  describe(
    estates: (EstateReading & { name: string })[],
    documents?: RequestDocument[],
  ): Change[] {
    const names = estates.map(({ name }) => name);
    const changes = [
      ...estates.flatMap(estate => this.#onEstate(estate)),
      ...(documents ? this.#inFolder(documents, names) : []),
    ];
    if (estates.length > 0 || documents) return changes;
    return new RequestChecker(pairApis(this.sides)).apis
      .filter(api => api.before)
      .flatMap(api =>
        this.#about(api, null, [
          notChecked(
            "The API's schema changes, but no requests were given to check.",
          ),
          ...describeDifferences(api, [], false),
        ]),
      );
  }

  #checkerFor(estate: string): RequestChecker {
    const checker =
      this.#checkers.get(estate) ??
      new RequestChecker(pairApis(this.sides, estate));
    this.#checkers.set(estate, checker);
    return checker;
  }

  #about(
    { api }: ApiPair,
    estate: string | null,
    found: ChangeDetails[],
  ): Change[] {
    return found.map(item => ({
      ...mapStrings(item, text => this.redact(text)),
      api: api.id,
      kind: api.kind,
      label: api.label,
      estate,
    }));
  }

  #onEstate(estate: EstateReading & { name: string }): Change[] {
    const { apis } = this.#checkerFor(estate.name);
    if (apis.length === 0) return [];
    const view =
      'observation' in estate ? EstateView.of(estate.observation) : undefined;
    return apis.flatMap(api => {
      // An API that is new to Git affects an estate only if that estate already serves it with a different schema.
      const served = view?.definitionOf(api.after)?.definition.servedSchemas;
      if (
        !api.before &&
        (!served ||
          fingerprint(served) === fingerprint(api.after.servedSchemas))
      )
        return [];
      const gap = uncheckedRequests(api, view);
      const outcomes = describeOutcomes(api);
      return this.#about(api, estate.name, [
        ...outcomes,
        ...(gap ? [gap] : []),
        ...describeDifferences(api, outcomes, !gap),
      ]);
    });
  }

  /**
   * A file applies to every estate, unless its path names some. An estate is reported separately only if its
   * overlay differs.
   */
  #inFolder(documents: RequestDocument[], estates: string[]): Change[] {
    const shared = pairApis(this.sides);
    const isFor = (estate: string, { file }: RequestDocument) => {
      const steps = file.replace(/\.\w+$/, '').split(/[\\/]/);
      return steps.includes(estate) || !estates.some(e => steps.includes(e));
    };
    const own = estates.map(estate => pairApis(this.sides, estate));
    return shared.flatMap((pair, index) => {
      const differs = (at: number) =>
        own[at][index].before !== pair.before ||
        own[at][index].after !== pair.after;
      const alike = estates.filter((_, at) => !differs(at));
      const forShared = documents.filter(
        document =>
          estates.length === 0 || alike.some(name => isFor(name, document)),
      );
      return [
        ...this.#check(pair, null, forShared, estates.length === 0),
        ...estates.flatMap((estate, at) =>
          differs(at)
            ? this.#check(
                own[at][index],
                estate,
                documents.filter(document => isFor(estate, document)),
                false,
              )
            : [],
        ),
      ];
    });
  }

  /** @param isAlone - No estate was read, so the schema differences must be reported here. */
  #check(
    pair: ApiPair,
    estate: string | null,
    documents: RequestDocument[],
    isAlone: boolean,
  ): Change[] {
    const checker = new RequestChecker(pair.before ? [pair] : []);
    for (const { value, ...source } of documents)
      checker.inspect(asMapping(value), source);
    const found = checker.apis.flatMap(api => {
      const outcomes = describeOutcomes(api);
      if (!isAlone) return outcomes;
      if (api.requests.size === 0)
        outcomes.push(
          notChecked(
            "The API's schema changes, but the folder has no request for this API.",
          ),
        );
      return [...outcomes, ...describeDifferences(api, outcomes, true)];
    });
    // An API that is set aside is still served.
    if (pair.after || !isSetAside(pair.api, this.sides))
      found.push(...orphanedFiles(pair, documents));
    return this.#about(pair, estate, found);
  }
}
