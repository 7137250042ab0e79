// Says which fields each defect, narrowing and caution touches.
import type {
  ReferenceField,
  ReferenceNote,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { pathsIn } from '../../util/cel/paths';
import { unique } from '../../util/json/values';
import { asSentence } from '../../util/strings/phrases';
import { describeDefect, unfixedDefects } from '../readiness';
import type { ServedApi } from '../servedApi';

interface Mention {
  note: ReferenceNote;
  /** Dotted paths, or the last steps of one. */
  names: string[];
}

const withoutItems = (path: string) => path.replace(/\[\d*\]|\.\*/g, '');

/** In prose, only a path from `spec` or a name in backticks is taken for a field. */
const namesIn = (text: string) =>
  [...text.matchAll(/\bspec(?:\.[\w-]+(?:\[\d*\])?)+|`([\w.[\]-]+)`/g)].map(
    ([whole, quoted]) => withoutItems(quoted ?? whole),
  );

/** `has(self.a) && self.a.b` is about `a.b`. */
function namesInRule(when: string): string[] {
  const paths = pathsIn(when).map(path => path.join('.'));
  return paths.filter(path => !paths.some(p => p.startsWith(`${path}.`)));
}

function mentionsOf(api: PlatformApi, served: ServedApi[]): Mention[] {
  const { defects, narrowings, cautions = [] } = api.knowledge;
  const unfixed = served.map(({ context: { estate, now } }) => ({
    name: estate.name,
    defects: new Set(unfixedDefects(api, estate, now)),
  }));
  const namesOfDefect = new Map(
    api.registeredDefects.map(defect => [
      defect.id,
      defect.when ? namesInRule(defect.when) : namesIn(describeDefect(defect)),
    ]),
  );
  const inProse = (type: ReferenceNote['type'], text: string) => ({
    note: { type, text },
    names: namesIn(text),
  });
  return [
    ...api.registeredDefects.flatMap((defect): Mention[] => {
      const on = unfixed.filter(estate => estate.defects.has(defect));
      const note: ReferenceNote = {
        type: 'defect',
        text: describeDefect(defect),
        blocks: defect.effect === 'blocks',
        estates: on.length < served.length ? on.map(e => e.name) : undefined,
      };
      const names = namesOfDefect.get(defect.id) ?? [];
      return on.length > 0 ? [{ note, names }] : [];
    }),
    ...defects
      .filter(({ source }) => source === 'text')
      .map(({ quote, title }) => inProse('defect', quote ?? title)),
    ...narrowings.map(({ title, summary, quote, because = '' }) => {
      const { note, names } = inProse(
        'narrowing',
        quote ?? [title, summary ?? []].flat().map(asSentence).join(' '),
      );
      return { note, names: [...names, ...(namesOfDefect.get(because) ?? [])] };
    }),
    ...cautions.map(({ record, text, field }) => ({
      ...inProse('caution', `${record} says: “${text}”`),
      names: field ? [field] : [],
    })),
  ];
}

/** The notes of each field, by its path. Those that name no field are under the empty path. */
export function notesByPath(
  api: PlatformApi,
  served: ServedApi[],
  fields: ReferenceField[],
): Map<string, ReferenceNote[]> {
  const byEnding = Map.groupBy(
    fields.flatMap(({ path }) =>
      withoutItems(path)
        .split('.')
        .map((_, index, steps) => ({
          path,
          end: steps.slice(index).join('.'),
        })),
    ),
    ({ end }) => end,
  );
  const notes = new Map<string, ReferenceNote[]>();
  for (const { note, names } of mentionsOf(api, served)) {
    // A name that several fields have says nothing about any of them.
    const paths = unique(
      names.flatMap(name => {
        const found = byEnding.get(name);
        return found?.length === 1 ? found[0].path : [];
      }),
    );
    for (const path of paths.length > 0 ? paths : [''])
      notes.set(path, [...(notes.get(path) ?? []), note]);
  }
  return notes;
}
