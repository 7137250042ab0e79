import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import {
  compileExpression,
  compileRuleExpression,
  newBudget,
  toCel,
  type Budget,
  type Evaluation,
  type RuleVariables,
} from '../util/cel/compile';
import {
  asMapping,
  asMappings,
  asString,
  isMapping,
  type Mapping,
} from '../util/json/values';
import { asSentence, capitalise, shorten } from '../util/strings/phrases';
import { oldValueAt, ratchet, type Correlation } from './correlation';
import { compileDeviation, holdsMalformed } from './deviations';
import {
  fieldSchema,
  isWithin,
  nodesOf,
  refusal,
  unchecked,
  type Node,
  type Path,
  type Schema,
} from './schema';

const RESERVED = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);
const ESCAPES: Record<string, string> = {
  __: '__underscores__',
  '.': '__dot__',
  '-': '__dash__',
  '/': '__slash__',
};

/** A field's escaped name in CEL. */
export function celName(field: string): string {
  return RESERVED.has(field)
    ? `__${field}__`
    : field.replace(/__|[./-]/g, found => ESCAPES[found]);
}

const toDuration = compileExpression('duration(self)');

function fromFormat(text: string, format: unknown): unknown {
  if (format === 'date' || format === 'date-time') return new Date(text);
  if (format === 'byte') return new Uint8Array(Buffer.from(text, 'base64'));
  if (format !== 'duration') return text;
  const outcome = toDuration(text);
  return 'value' in outcome ? outcome.value : text;
}

/**
 * Converts a value for CEL. The schema decides between int and double, and turns formatted strings into dates,
 * bytes or durations.
 */
function typed(value: unknown, schema: Schema): unknown {
  if (typeof value === 'number' && schema.type === 'number') return value;
  if (typeof value === 'string') return fromFormat(value, schema.format);
  if (Array.isArray(value))
    return value.map(item => typed(item, asMapping(schema.items)));
  if (!isMapping(value)) return toCel(value);
  const isMap = isMapping(schema.additionalProperties);
  const fields = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    if (item === null && !isMap) continue;
    const converted = typed(item, fieldSchema(schema, key) ?? {});
    // Newer API servers also accept a reserved word unescaped.
    fields.set(key, converted);
    if (!isMap) fields.set(celName(key), converted);
  }
  return fields;
}

export function usesOldSelf({ rule }: Mapping): boolean {
  return /(?<![\w.])oldSelf\b/.test(
    String(rule).replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, ''),
  );
}

/** Transition rules (those that use `oldSelf`) do not run on create, unless they set `optionalOldSelf`. */
export function rulesOnCreate(schema: Schema): Mapping[] {
  return asMappings(schema['x-kubernetes-validations']).filter(
    rule => rule.optionalOldSelf || !usesOldSelf(rule),
  );
}

export function staticMessage({ message, rule }: Mapping): string {
  return asSentence(
    asString(message) ?? `It breaks the rule \`${String(rule).trim()}\``,
  );
}

/** The value that a rule applies to, its old value, and both as CEL variables. */
interface RuleTarget {
  node: Node;
  old: unknown;
  isMalformed: boolean;
  variables: RuleVariables;
}

type Program = (subject: RuleTarget, budget: Budget) => Evaluation;

const programs = new WeakMap<Mapping, Program>();

const compilePart = (rule: Mapping, part: 'rule' | 'messageExpression') =>
  compileRuleExpression(String(rule[part]), rule.optionalOldSelf === true);

function compileRule(rule: Mapping): Program {
  const evaluate = compilePart(rule, 'rule');
  const deviation = compileDeviation(String(rule.rule));
  return ({ node, old, isMalformed, variables }, budget) => {
    const why = isMalformed
      ? 'A value here does not fit its schema'
      : deviation(node, old);
    return why ? { fault: 'unsupported', why } : evaluate(variables, budget);
  };
}

function fieldPathOf(rule: Mapping): Path {
  return [
    ...(asString(rule.fieldPath) ?? '').matchAll(/\['([^']*)'\]|\.([^.[]+)/g),
  ].map(([, quoted, plain]) => quoted ?? plain);
}

interface RuleOptions {
  reportFaults: boolean;
  /** Names the rule, and leaves out what may quote the request: computed messages, and why a rule failed to run. */
  withholdValues?: boolean;
  /** Absent on create. */
  update?: Correlation;
  /** The fields whose values are filled in later. A rule that may read one is not run. */
  unknown?: Path[];
}

/** A rule reads an object's field by its name. It can reach an item of a list or a map without one. */
function mayRead({ rule }: Mapping, { path, schema }: Node, field: Path) {
  if (!isWithin(field, path)) return false;
  const step = field.at(path.length);
  return (
    typeof step !== 'string' ||
    !schema.properties ||
    [step, celName(step)].some(name => String(rule).includes(name))
  );
}

function namedMessage(rule: Mapping): string {
  const text = String(rule.rule).replace(/\s+/g, ' ').trim();
  const own = asString(rule.message) ? `${staticMessage(rule)} ` : '';
  return `${own}The rule is \`${shorten(text, 300)}\`.`;
}

function checkRule(
  rule: Mapping,
  subject: RuleTarget,
  budget: Budget,
  { reportFaults, withholdValues, update }: RuleOptions,
): PreflightReason[] {
  const { path } = subject.node;
  const evaluate = programs.get(rule) ?? compileRule(rule);
  programs.set(rule, evaluate);
  const outcome = evaluate(subject, budget);
  if ('fault' in outcome && !reportFaults) return [];
  const withheld = withholdValues ? namedMessage(rule) : undefined;
  if ('fault' in outcome && outcome.fault === 'absent') {
    // A server refuses the request when a rule ends in an error.
    return [
      refusal(
        'rule',
        path,
        withheld ??
          `${staticMessage(rule)} (The rule reads something that is not set. ${capitalise(asSentence(outcome.why))})`,
      ),
    ];
  }
  if ('fault' in outcome || typeof outcome.value !== 'boolean') {
    const why = 'why' in outcome && !withheld ? ` (${outcome.why})` : '';
    return [
      unchecked(
        path,
        `This rule could not be evaluated here${why}, and the estate may still refuse: ${withheld ?? staticMessage(rule)}`,
      ),
    ];
  }
  if (outcome.value) return [];
  const computed = asString(rule.messageExpression)
    ? compilePart(rule, 'messageExpression')(subject.variables, budget)
    : undefined;
  const message =
    computed && 'value' in computed ? asString(computed.value) : undefined;
  const broken = refusal(
    'rule',
    [...path, ...fieldPathOf(rule)],
    withheld ?? (message ? asSentence(message) : staticMessage(rule)),
  );
  return [usesOldSelf(rule) ? broken : ratchet(broken, path, update)];
}

/** Evaluates the schema's CEL rules as an API server does. */
export function checkRules(
  object: Mapping,
  root: Schema,
  options: RuleOptions,
): PreflightReason[] {
  const budget = newBudget();
  return nodesOf(object, root).flatMap(node => {
    const { value, schema, path } = node;
    if (value === null || !schema['x-kubernetes-validations']) return [];
    const old = oldValueAt(options.update, path);
    const rules =
      old === undefined
        ? rulesOnCreate(schema)
        : asMappings(schema['x-kubernetes-validations']);
    if (rules.length === 0) return [];
    const isMalformed =
      options.update !== undefined && holdsMalformed(node, old);
    const variables = {
      self: typed(value, schema),
      oldSelf: typed(old, schema),
    };
    return rules
      .filter(
        rule => !options.unknown?.some(field => mayRead(rule, node, field)),
      )
      .flatMap(rule =>
        checkRule(rule, { node, old, isMalformed, variables }, budget, options),
      );
  });
}
