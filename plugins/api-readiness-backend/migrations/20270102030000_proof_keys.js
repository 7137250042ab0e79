// @ts-check
const { createHash } = require('node:crypto');

/** @param {unknown} value */
const hashOf = value =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

/** @param {string} text */
const asWritten = text => text;
/** @param {string} text */
const asHash = text => hashOf({ title: text });

/**
 * A damaged row is passed over.
 *
 * @param {string} text
 */
function parse(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {import('knex').Knex} knex
 * @param {(text: string) => string} from
 * @param {(text: string) => string} to
 */
async function rekey(knex, from, to) {
  const proofs = await knex('proofs');
  if (proofs.length === 0) return;
  const criteria = [];
  for (const content of await knex('repositories').pluck('content'))
    for (const record of parse(content).records ?? [])
      for (const { number, text } of record.criteria ?? [])
        criteria.push([record.id, number, from(text), to(text)]);

  for (const { body, ...key } of proofs) {
    const proof = parse(body);
    const found = criteria.find(
      ([id, number, old]) =>
        hashOf([id, number, old, proof.api]) === proof.criterion,
    );
    if (!found) continue;
    const criterion = hashOf([found[0], found[1], found[3], proof.api]);
    await knex('proofs').where(key).delete();
    await knex('proofs')
      .insert({
        ...key,
        criterion: key.criterion.replace(proof.criterion, criterion),
        body: JSON.stringify({ ...proof, criterion }),
      })
      .onConflict(['estate', 'criterion'])
      .ignore();
  }
}

/**
 * A proof is found by a hash of its criterion's wording, which stays when a pattern hides some of the words.
 *
 * @param {import('knex').Knex} knex
 */
exports.up = knex => rekey(knex, asWritten, asHash);

/** @param {import('knex').Knex} knex */
exports.down = knex => rekey(knex, asHash, asWritten);
