// Builds the pages of docs/reference/ from the code. generate.js writes them.
const fs = require('node:fs');
const prettier = require('prettier');
const ts = require('typescript');

const code = text => `\`${text}\``;

/** Escapes what Markdown would read as HTML or as the end of a cell. Code spans keep their `<`. */
const cell = (text = '') =>
  text
    .replace(/\s+/g, ' ')
    .replace(/`[^`]*`|</g, part => (part === '<' ? '\\<' : part))
    .replaceAll('|', '\\|');

const table = (head, rows) =>
  [head, head.map(() => '-'), ...rows]
    .map(row => `| ${row.map(text => cell(text)).join(' | ')} |`)
    .join('\n');

const page = (title, source, ...blocks) =>
  [
    `<!-- Made by \`yarn generate\` from ${source}. Do not edit. -->`,
    `# ${title}`,
    ...blocks.flat(),
  ].join('\n\n');

const sentence = (text = '') => text.replace(/(?<=[^.])$/, '.');

const CONFIG_TYPES = {
  'HumanDuration | string': 'duration',
  SchedulerServiceTaskScheduleDefinitionConfig: 'task schedule',
  'string[]': 'list of strings',
};

/** A row for each key of a type literal, and for the keys nested in it. */
function configRows(literal, prefix = '') {
  return literal.members.flatMap(member => {
    const key = prefix + member.name.getText();
    const item = member.type.typeArguments?.[0] ?? member.type.elementType;
    const nested = [member.type, item].find(
      type => type && ts.isTypeLiteralNode(type),
    );
    const written = member.type.getText();
    let type = CONFIG_TYPES[written] ?? written;
    if (nested) type = nested === item ? 'list' : 'object';
    return [
      [
        code(key),
        member.questionToken ? type : `${type}, required`,
        ts.getTextOfJSDocComment(member.jsDoc?.[0].comment),
      ],
      ...(nested
        ? configRows(nested, `${key}${nested === item ? '[]' : ''}.`)
        : []),
    ];
  });
}

function configTable(file) {
  const source = ts.createSourceFile(
    file,
    fs.readFileSync(file, 'utf8'),
    ts.ScriptTarget.Latest,
    true,
  );
  const config = source.statements.find(node => node.name?.text === 'Config');
  return table(['Key', 'Type', 'Meaning'], configRows(config.members[0].type));
}

const configPage = ({ backend, catalog }) =>
  page(
    'Config reference',
    'the config.d.ts files',
    'Every key is under `apiReadiness` in `app-config.yaml`. [Configuration](../configuration.md) has examples.',
    '## The backend',
    configTable(backend),
    '## The catalog module',
    configTable(catalog),
  );

/** The schema without its `null` alternative. */
const notNull = schema => schema.anyOf?.[0] ?? schema;

function typeOf(schema) {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if ('const' in schema) return code(schema.const);
  if (schema.items)
    return schema.items.type === 'string' ? 'list of strings' : 'list';
  return schema.format === 'date' ? 'date' : schema.type;
}

function fieldRows({ properties = {}, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, field]) => [
    [
      code(prefix + name),
      typeOf(notNull(field)) + (required.includes(name) ? ', required' : ''),
      sentence(field.description ?? notNull(field).items?.description),
    ],
    ...fieldRows(field, `${prefix}${name}.`),
  ]);
}

function registerPage(schema) {
  const head = ['Field', 'Type', 'Meaning'];
  return page(
    'Register reference',
    "the register's JSON Schema",
    'The fields of `api-readiness.yaml`. [The register](../register.md) has examples. Name an API as `Kind`, `Kind.group` or its id, and a record by its id or path.',
    table(head, fieldRows(schema)),
    ...Object.entries(schema.properties)
      .map(([name, field]) => [name, notNull(field).items])
      .filter(([, item]) => item?.properties)
      .map(([name, item]) => [
        `## ${code(name)}`,
        table(head, fieldRows(item)),
      ]),
  );
}

const codeTable = codes =>
  table(
    ['Code', 'Effect', 'When'],
    Object.entries(codes).map(([name, [effect, when]]) => [
      code(name),
      effect,
      when,
    ]),
  );

const meaningTable = (head, meanings) =>
  table(
    [head, 'Meaning'],
    Object.entries(meanings).map(([name, meaning]) => [code(name), meaning]),
  );

const findingsPage = codes =>
  page(
    'Findings and other codes',
    "the common package's codes.ts",
    'Match on these codes, not on messages. A later release may add codes.',
    '## Findings',
    "A finding has a `code`, an `effect`, a `message` and a `next` step, which every signed-in user can read. Its `details` need a [permission](../permissions.md). A [module's check](../extending.md#checks) has codes of the form `<check>/<code>`.",
    codeTable(codes.FINDING_CODES),
    '## Preflight reasons',
    'Each reason of the [preflight](../requests.md#the-preflight) has a `code`, an `effect`, a `message` and, if it concerns one field, a `path`. A reason never quotes a secret.',
    codeTable(codes.REASON_CODES),
    '## Request stages',
    'The stages in [My requests](../requests.md#my-requests).',
    meaningTable('Stage', codes.REQUEST_STAGES),
    '## Changes',
    'Each change that [`diff`](../cli.md#diff) reports has a `code`, an `effect`, an `api`, an `estate` and a `message`. `estate` is null if the change concerns only Git, and `api` is null if it concerns no single API.',
    codeTable(codes.CHANGE_CODES),
  );

/** Rules that differ only in their patterns share a row. */
const distinctFailures = failures => [
  ...new Map(failures.map(rule => [rule.id + rule.summary, rule])).values(),
];

const causesPage = (failures, authorities) =>
  page(
    'Causes',
    "the engine's table of failures",
    "An error is matched against known defects' signatures, then [modules' causes](../extending.md#causes), then denials, then the failures below. A failure that looks like a denial, such as a quota sent as a 403, is still reported as that failure. Only English messages are recognised. The causes from `request-value` on need no known message: they follow from which object of an instance fails.",
    '## Failures',
    'The actor is who can fix the cause: the `requester`, the `platform` team or the `vendor`. There is none if the error does not show who, as when a wrong field could come from the request or from its Composition.',
    table(
      ['`causeId`', 'Actor', 'Cause', 'Next step'],
      distinctFailures(failures).map(failure => {
        const { summary, action = failure.fix } = failure.general ?? failure;
        return [code(failure.id), failure.actor, summary, action];
      }),
    ),
    '## Denials',
    '[Explain a denial](../walkthrough.md#explain-a-denial) names the `authority` that refused.',
    meaningTable('`authority`', authorities),
  );

const restPage = routes =>
  page(
    'REST API',
    "the backend's table of routes",
    'The routes are under `/api/api-readiness`. [`openapi.json`](../../plugins/api-readiness-backend/openapi.json) has the schemas of bodies and responses, and is served at `GET /openapi.json` to anyone who is signed in.',
    'A list is `{ items, nextCursor, total }`. Every GET has an `ETag`, and returns 304 if `If-None-Match` has it. The names of [permissions](../permissions.md) start with `api-readiness.`.',
    table(
      ['Route', 'Purpose', 'Query', 'Permissions'],
      routes.map(route => [
        code(`${route.method.toUpperCase()} ${route.path}`),
        route.summary,
        Object.keys(route.query?.shape ?? {})
          .map(code)
          .join(', '),
        route.needs
          .map(({ name }) => code(name.replace('api-readiness.', '')))
          .join(', '),
      ]),
    ),
  );

/** Each page's content by its path, formatted as Prettier would. */
async function referencePages({ config, register, codes, failures, routes }) {
  const pages = {
    config: configPage(config),
    register: registerPage(register),
    findings: findingsPage(codes),
    causes: causesPage(failures, codes.AUTHORITIES),
    rest: restPage(routes),
  };
  const options = await prettier.resolveConfig(__filename);
  const files = {};
  for (const [name, text] of Object.entries(pages))
    files[`docs/reference/${name}.md`] = await prettier.format(text, {
      ...options,
      parser: 'markdown',
    });
  return files;
}

module.exports = { referencePages };
