import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { EstateView } from '../model/EstateView';
import { assumedEstate } from './assumedEstate';
import { compareVerdicts, type CompareOptions } from './compareVerdicts';
import { compositionChanges } from './compositions';
import { dependencyChanges } from './dependencies';
import { EstateEdits, pinChange } from './EstateEdits';
import { foresee } from './foresee';
import { refusals } from './refusals';
import { removals } from './removals';
import { about, notChecked, type ApiPair } from './sides';

/**
 * How a change affects one estate's APIs: changed verdicts, and removed APIs or versions. `RequestChanges` checks
 * requests against schemas.
 */
export function compareOnEstate(options: CompareOptions): Change[] {
  const estate = options.estate?.name;
  const edits = new EstateEdits(options, estate);
  if (edits.isEmpty) return [];

  const { pairs } = edits;
  const seen =
    options.estate?.observation ?? assumedEstate(options, options.now);
  const foreseen = foresee(options, seen, estate);
  const view = EstateView.of(foreseen.after);
  const compare = compareVerdicts(options, edits, foreseen, view);
  const current = EstateView.of(seen);
  // What is refused never reaches the estate, so its other effects are not reported.
  const refused = new Map(
    pairs.map(pair => [pair, refusals(pair, estate, current)]),
  );
  const unapplied = new Set(
    pairs.flatMap(pair =>
      refused.get(pair)?.some(({ effect }) => effect === 'breaks')
        ? [pair.successor]
        : [],
    ),
  );
  const changesTo = (pair: ApiPair) => [
    ...(refused.get(pair) ?? []),
    ...removals(pair, options, estate, options.estate && current),
    ...(unapplied.has(pair.after ?? pair.successor)
      ? []
      : [
          ...compositionChanges(
            pair,
            edits.compositionsOf(pair.api),
            estate,
            current,
          ),
          ...compare(pair),
        ]),
  ];

  return [
    ...pairs.flatMap(changesTo),
    ...edits.pins.map(edit => pinChange(edit, estate)),
    ...dependencyChanges(
      options,
      options.estate && { name: options.estate.name, view },
    ),
    ...foreseen.undecided.map(name =>
      notChecked(
        `The change to ${name} was not checked, because Git has a template or several versions of it, and which one the estate gets is unknown.`,
        about(undefined, estate),
      ),
    ),
    ...(estate
      ? []
      : [
          notChecked(
            'No estate was read, so running instances were not checked.',
          ),
        ]),
  ];
}
