import {
  about,
  additions,
  compareOnEstate,
  definitionEdits,
  notChecked,
  supportChanges,
  type CompareOptions,
} from 'api-readiness-engine';
import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import type { NamedReading } from './inputs';

/** Every effect of a change, except on requests. If no estate can be read, only Git is compared. */
export function compareOnEstates(
  options: CompareOptions,
  estates: NamedReading[],
): Change[] {
  const read = estates.filter(estate => 'observation' in estate);
  return [
    ...(read.length > 0 ? read : [undefined]).flatMap(estate =>
      compareOnEstate({ ...options, estate }),
    ),
    ...estates
      .filter(estate => 'error' in estate)
      .map(({ name, error: { message, next, step } }) => ({
        ...notChecked(
          `${name} cannot be read, so nothing was checked there. ${message}`,
          about(undefined, name),
        ),
        next,
        step,
      })),
    ...(options.before.registerMistakes.length > 0
      ? [
          notChecked(
            "The base's register has errors, so the new register was used for both sides.",
          ),
        ]
      : []),
    ...additions(options),
    ...definitionEdits(
      options,
      estates.map(({ name }) => name),
    ),
    ...(options.support ? supportChanges(options.support) : []),
  ];
}
