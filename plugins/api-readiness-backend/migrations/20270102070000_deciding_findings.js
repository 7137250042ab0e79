// @ts-check

/** Marks the finding that gave each stored verdict its reason. @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  for (const name of await knex('estates')
    .whereNotNull('assessment')
    .pluck('name')) {
    const row = await knex('estates').where({ name }).first('assessment');
    let assessment;
    try {
      assessment = JSON.parse(row.assessment);
      for (const { reason, findings } of Object.values(assessment.apis)) {
        const deciding = findings.find(
          (/** @type {{ message: string }} */ { message }) =>
            message === reason,
        );
        if (deciding) deciding.isDeciding = true;
      }
    } catch {
      // A damaged assessment is replaced by the estate's next reading.
      continue;
    }
    await knex('estates')
      .where({ name })
      .update({ assessment: JSON.stringify(assessment) });
  }
};

/** Earlier versions ignore the mark. */
exports.down = async function down() {};
