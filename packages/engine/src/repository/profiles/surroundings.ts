// What the files around a definition say about it: its package, its README, and its Composition's code.
import path from 'node:path';
import type { GroupKind } from '../../model/kinds';
import { uniqueBy } from '../../util/json/values';
import { isCompositionCode } from '../files';
import { keyOf, wordsOf } from '../links/words';
import type {
  ConfigurationSource,
  RepositoryContent,
  Surroundings,
} from '../types';
import { kindsMentionedIn } from './mentionedKinds';
import { summaryIn, titleIn } from './prose';
import { isReadme, readReadme, type Readme } from './readme';

/** The description of a package with more APIs than this says little about any one of them. */
const MAX_SHARING = 5;

/** A README, or the kinds that a file of code names. */
export interface Neighbour {
  folder: string;
  readme?: Readme;
  kinds?: GroupKind[];
}

/** With a slash at its end, unless it is the top. */
const folderOf = (file: string) =>
  file.slice(0, -path.posix.basename(file).length);

/** The nearest first. */
function foldersAbove(file: string): string[] {
  const folder = folderOf(file);
  return folder ? [folder, ...foldersAbove(folder.slice(0, -1))] : [''];
}

export function readNeighbour(file: string, text: string): Neighbour[] {
  const folder = folderOf(file);
  if (isReadme(file)) return [{ folder, readme: readReadme(text) }];
  const kinds = isCompositionCode(file) ? kindsMentionedIn(text) : [];
  return kinds.length > 0 ? [{ folder, kinds }] : [];
}

/** "Bucket", "Buckets" and "The Bucket API" are all about `Bucket`. */
const subjectOf = (heading: string) =>
  keyOf(
    wordsOf(heading).filter(
      word => !/^(?:the|api|apis|xrd|crd|composition)$/.test(word),
    ),
  );

/** A README's paragraphs, by what their heading is about. */
const bySubject = ({ sections }: Readme) =>
  Map.groupBy(sections, ({ heading }) => subjectOf(heading));

/** For each API that the repository defines. */
export function surroundingsOf(
  content: RepositoryContent,
  neighbours: Neighbour[],
): Surroundings[] {
  const definitions = uniqueBy(content.definitions, ({ id }) => id);
  const apisUnder = Map.groupBy(
    definitions.flatMap(({ location }) => foldersAbove(location.path)),
    folder => folder,
  );
  const countIn = (folder: string) => apisUnder.get(folder)?.length ?? 0;
  const code = Map.groupBy(neighbours, ({ folder }) => folder);
  const readmes = new Map(
    neighbours.flatMap(({ folder, readme }) =>
      readme ? [[folder, { ...readme, subjects: bySubject(readme) }]] : [],
    ),
  );
  const packages = new Map<string, ConfigurationSource>(
    content.configurations?.map(found => [found.folder, found]),
  );

  return definitions.map(definition => {
    const { id, kind, compositeKind, location } = definition;
    const folders = foldersAbove(location.path);
    const own = folders.filter(folder => countIn(folder) === 1);
    const ownReadmes = own.flatMap(folder => readmes.get(folder) ?? []);
    const introductions = ownReadmes.flatMap(found => found.introduction);
    const sections = folders.flatMap(folder =>
      [kind, compositeKind ?? kind].flatMap(
        name => readmes.get(folder)?.subjects.get(subjectOf(name)) ?? [],
      ),
    );
    const packaged = (sharing: number) =>
      folders
        .filter(folder => countIn(folder) <= sharing)
        .flatMap(folder => packages.get(folder)?.description ?? []);
    const from = (source: Surroundings['source'], texts: string[]) =>
      texts.map(text => ({ source, text }));

    const found = [
      ...from('package', packaged(1)),
      ...from(
        'readme',
        sections.flatMap(({ paragraphs }) => paragraphs.slice(0, 1)),
      ),
      ...from('readme', introductions.slice(0, 5)),
      ...from('package', packaged(MAX_SHARING)),
    ]
      .map(({ source, text }) => ({
        source,
        description: summaryIn(text, kind),
      }))
      .find(({ description }) => description);
    const headings = ownReadmes.flatMap(({ heading }) => heading ?? []);
    return {
      api: id,
      ...found,
      title: titleIn(headings[0], kind),
      text: [...headings, ...introductions].join('\n').slice(0, 2000),
      kinds: own
        .flatMap(folder => code.get(folder) ?? [])
        .flatMap(({ kinds = [] }) => kinds),
    };
  });
}
