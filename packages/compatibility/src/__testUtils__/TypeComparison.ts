import ts from 'typescript';

/** Whether programs write such a value, or read it. */
type Use = 'input' | 'output';

const { TypeFlags, SymbolFlags, SignatureKind } = ts;

const KINDS = {
  string: TypeFlags.StringLike,
  number: TypeFlags.NumberLike,
  boolean: TypeFlags.BooleanLike,
  null: TypeFlags.Null,
  undefined: TypeFlags.VoidLike,
  object: TypeFlags.Object | TypeFlags.Intersection | TypeFlags.NonPrimitive,
};
const OPEN = TypeFlags.Any | TypeFlags.Unknown;

const kindOf = type =>
  Object.keys(KINDS).find(kind => type.flags & KINDS[kind]);
const membersOf = type => (type.isUnion() ? type.types : [type]);
const isOptional = symbol => Boolean(symbol.flags & SymbolFlags.Optional);
const isFromLibrary = symbol =>
  symbol?.declarations?.[0]?.getSourceFile().fileName.includes('node_modules');
const isPublic = ({ name, valueDeclaration }) =>
  !/^(#|__@|prototype$)/.test(name) &&
  !(
    valueDeclaration &&
    ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private
  );

/**
 * Compares released types with current ones. Assignability would not do: it
 * refuses a new code in a result, and accepts the loss of an optional field.
 */
export class TypeComparison {
  #results = new Map<string, string[]>();
  /** Programs get these from us, so they may gain required fields even where they are passed back. */
  readonly #handedOut = new Set<ts.Type>();

  constructor(private readonly checker: ts.TypeChecker) {}

  /** @param pairs - For each name, its released and its current type. */
  breaks(pairs: { name; was; is; use?: Use }[]): string[] {
    const run = () => {
      this.#results = new Map();
      return pairs.flatMap(({ name, was, is, use = 'output' }) =>
        this.#compare(was, is, use).map(text => name + text),
      );
    };
    // The first run learns what is handed out.
    run();
    return run();
  }

  #compare(was, is, use: Use): string[] {
    if (was === is) return [];
    const key = `${was.id} ${is.id} ${use}`;
    if (!this.#results.has(key)) {
      // A type may refer to itself.
      this.#results.set(key, []);
      this.#results.set(key, this.#unions(was, is, use));
    }
    return this.#results.get(key);
  }

  #changed(was, is) {
    const [before, after] = [was, is].map(t => this.checker.typeToString(t));
    return [` was ${before}, and is ${after}`];
  }

  #unions(was, is, use) {
    const [narrow, wide] = use === 'input' ? [was, is] : [is, was];
    if (wide.flags & OPEN || was.flags & TypeFlags.Instantiable) return [];
    // Nobody uses the result of a function that had none.
    if (wide.flags & TypeFlags.Void) return [];
    const kinds = membersOf(wide).map(kindOf);
    if (!membersOf(narrow).every(member => kinds.includes(kindOf(member))))
      return this.#changed(was, is);

    return membersOf(was).flatMap(member => {
      const [nearest = []] = membersOf(is)
        .filter(other => kindOf(other) === kindOf(member))
        .map(other => this.#members(member, other, use))
        .sort((a, b) => a.length - b.length);
      return nearest;
    });
  }

  #members(was, is, use) {
    const { checker } = this;
    if (was === is) return [];
    if (kindOf(was) !== 'object') {
      const isKept =
        kindOf(was) === 'undefined' || checker.isTypeAssignableTo(was, is);
      return isKept ? [] : [` has lost ${checker.typeToString(was)}`];
    }
    if (was.isIntersection() || !was.target || !isFromLibrary(was.symbol))
      return this.#objects(was, is, use);
    if (was.getProperty('_zod')) return this.#schemas(was, is);
    if (was.objectFlags & ts.ObjectFlags.Reference)
      return this.#generics(was, is, use);
    return this.#objects(was, is, use);
  }

  #propertyType(type, name) {
    const property = type.getProperty(name);
    return property && this.checker.getTypeOfSymbol(property);
  }

  /** Of a Zod schema, what counts is what it parses to. */
  #schemas(was, is) {
    const [before, after] = [was, is].map(type =>
      this.#propertyType(type, '_output'),
    );
    return after
      ? this.#compare(before, after, 'output')
      : this.#changed(was, is);
  }

  /** An array, a promise, or another type of a library. */
  #generics(was, is, use) {
    const { checker } = this;
    const areArrays = checker.isArrayType(was) && checker.isArrayType(is);
    if (was.target !== is.target && !areArrays) {
      const [from, to] = use === 'input' ? [was, is] : [is, was];
      return checker.isTypeAssignableTo(from, to) ? [] : this.#changed(was, is);
    }
    const after = checker.getTypeArguments(is);
    return checker
      .getTypeArguments(was)
      .slice(0, was.target.typeParameters?.length ?? 0)
      .flatMap((type, index) => this.#compare(type, after[index], use))
      .map(text => `[]${text}`);
  }

  #objects(was, is, use) {
    const { checker } = this;
    if (use === 'output') this.#handedOut.add(was);
    const demanded = is
      .getProperties()
      .filter(isPublic)
      .filter(one => !isOptional(one) && !was.getProperty(one.name))
      .filter(() => use === 'input' && !this.#handedOut.has(was))
      .map(({ name }) => `.${name} is now required`);
    const properties = was
      .getProperties()
      .filter(isPublic)
      .flatMap(({ name }) => {
        const [before, after] = [was, is].map(t => this.#propertyType(t, name));
        const breaks = after ? this.#compare(before, after, use) : [' is gone'];
        return breaks.map(text => `.${name}${text}`);
      });
    const [values, others] = [was, is].map(type => type.getStringIndexType());
    const calls = [SignatureKind.Call, SignatureKind.Construct].flatMap(kind =>
      checker.getSignaturesOfType(was, kind).flatMap(signature => {
        const [nearest = [' cannot be called']] = checker
          .getSignaturesOfType(is, kind)
          .map(other => this.#signatures(signature, other, use))
          .sort((a, b) => a.length - b.length);
        return nearest;
      }),
    );
    return [
      ...demanded,
      ...properties,
      ...(values && others ? this.#compare(values, others, use) : []),
      ...calls,
    ];
  }

  #signatures(was, is, use) {
    // Each use of a generic function makes new types, so there would be no end to those of libraries.
    if (was.typeParameters && isFromLibrary(was.declaration?.symbol)) return [];
    if (use === 'output' && is.minArgumentCount > was.minArgumentCount)
      return ['() needs more arguments'];
    const parameters = was.parameters.flatMap((parameter, index) => {
      const breaks = is.parameters[index]
        ? this.#compare(
            was.getTypeParameterAtPosition(index),
            is.getTypeParameterAtPosition(index),
            use === 'input' ? 'output' : 'input',
          )
        : [' is gone'];
      return breaks.map(text => `(${parameter.name})${text}`);
    });
    const result = this.#compare(was.getReturnType(), is.getReturnType(), use);
    return [...parameters, ...result.map(text => `()${text}`)];
  }
}
