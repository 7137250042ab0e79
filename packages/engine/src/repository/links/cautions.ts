import { uniqueBy } from '../../util/json/values';
import { containsLoosely } from '../../util/strings/phrases';
import type { ParsedRecord } from '../records/types';
import { isLimited } from '../register/reach';
import type { RegisterCaution, RegisterDefect } from '../register/schema';
import type { CautionTarget } from './cautionTargets';
import type { RecordLinks } from './linkRecords';

/** What the registers say of one record's cautions. */
export interface CautionRulings {
  cautions: RegisterCaution[];
  /** The defects that name the record, for each of their APIs. */
  defects: (Pick<RegisterDefect, 'effect' | 'when' | 'estates' | 'until'> & {
    api: string;
  })[];
}

const AWAITED_RECORD =
  /\b(?:until|before) ([a-z]\w*-\d+(?:\.\d+)*|[\w.-]*#\d+)(?: (?:is|has been|has))?(?: (?:done|closed|fixed|resolved|merged|completed?|lands|landed|closes))?(?:[.,;]|$)/i;

/**
 * The cautions of a record that still apply.
 *
 * @param closed - The ids of the closed records, in lower case.
 */
export function standingCautions(
  record: ParsedRecord,
  { cautioned }: RecordLinks,
  { cautions, defects }: CautionRulings,
  closed: Set<string>,
): CautionTarget[] {
  function isSettled({ api, text, field }: CautionTarget): boolean {
    const ruling =
      cautions.findLast(({ quote }) => quote && containsLoosely(text, quote)) ??
      cautions.findLast(({ quote }) => !quote);
    // In an issue, "#12" is an issue of the same project.
    const awaited = AWAITED_RECORD.exec(text)?.[1].replace(
      /^#/,
      `${record.id.split('#')[0]}#`,
    );
    // Such a defect replaces the caution: it says where the API must not be used, and is checked on each estate.
    const isReplaced = defects.some(
      defect =>
        defect.api === api &&
        defect.effect === 'blocks' &&
        !isLimited(defect) &&
        !defect.when === !field,
    );
    return (
      (ruling?.settled ?? isReplaced) ||
      closed.has(awaited?.toLowerCase() ?? '')
    );
  }
  return uniqueBy(
    cautioned,
    ({ api, text, field }) => `${api} ${field} ${text}`,
  ).filter(caution => !isSettled(caution));
}
