// Whether a labelled value is a secret, or only a name, a placeholder or prose.

/** `password`: people choose it, so it may look like anything. `key`: it is generated. `name`: often a Secret's name. */
export type LabelKind = 'password' | 'key' | 'name';

/**
 * `assigned`: as in `a=b`, where a value must follow. `field`: a whole value of JSON or YAML, which may
 * also be the name of a key. `prose`: as in `a: b c`, where an error's next clause may follow.
 */
export type Position = 'assigned' | 'field' | 'prose';

/** How a secret's label ends. */
export const LABEL_ENDINGS =
  'pass(?:word|wd|phrase)?|pwd|secret(?:[_-]?id)?|token|key(?:[_-]?data)?|sig(?:nature)?|auth|credentials?|cookie';

const LABELS: [RegExp, LabelKind | undefined][] = [
  // Cursors and request ids.
  [
    /(?:next|page|continu\w{1,5}|request|client|idempotency|sync|change|lock)[_-]?token$/i,
    undefined,
  ],
  // `pass` as in `first_pass`, and the id of a KMS key.
  [
    /(?:(?:^|[_.-])(?:first|second|third|last|final|single|multi|one|two|proxy|render)[_.-]?pass|kms[\w.-]{0,20}key)$/i,
    undefined,
  ],
  [/(?:pass(?:word|wd|phrase)|pwd|\w[_.-]pass|^pass)$/i, 'password'],
  [/[a-z]Pass$/, 'password'],
  [
    /(?:token|(?:client|app|api|shared|signing|jwt)[_.-]?secret|(?:api|access|account|secret|private|shared|master|primary|secondary|signing|encryption|license|subscription|app|auth|admin|storage)[_.-]?key|key[_-]?data|^sig|(?:amz-|goog-|access)signature|^_?auth|cookie)$/i,
    'key',
  ],
  // Vault's `secret_id` is a credential, and AWS's `SecretId` is a name.
  [/secret[_-]id$/i, 'key'],
  [/(?:secret|credentials?|signature)$/i, 'name'],
];

export function kindOfLabel(label: string): LabelKind | undefined {
  // SSH's and PGP's public keys are also given as `keyData`.
  if (/public|^key_?data$/i.test(label)) return undefined;
  return LABELS.find(([pattern]) => pattern.test(label))?.[1];
}

/** A value under such a label is never the name of something. */
export const isPasswordLabel = (label: string): boolean =>
  /(?:pass(?:word|wd|phrase)|pwd)$/i.test(label);

const PLACEHOLDERS = [
  // Filled in later, by a shell, a template or a format.
  /\$[{(]|\{\{|\{%|#\{|^\$(?:[A-Z_][A-Z\d_]*|[A-Za-z_.]+|\d)$|^%(?:\w+%|[+#]?[a-z]$|[[(])|^<(?:[A-Za-z_.:-]+$|.*>$|[\w-]+:)|^\{\w*\}$|^__\w+__$/,
  // Already masked, or a placeholder such as `your-token`.
  /^(?:\W*|x+|\W?(?:redacted|hidden|masked|omitted|filtered|sensitive)\W?|(?:your|insert)[_-][a-z_-]+)$/i,
  /^[A-Z]+\d?(?:_[A-Z]+\d?)+$/,
  // Settings and types. MySQL says "using password: YES".
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|auto|generated?|random|required|optional|enabled|disabled|missing|invalid|incorrect|expired|string|str|boolean|object|scram-sha-256|md5)$/i,
  // Where the secret is kept: a file, a URL, an ARN, a store or an expression.
  /^(?:[.~]{0,2}(?:\/[a-z\d_.-]+)+\/?$|\/(?:etc|var|run|home|tmp|mnt|opt|Users)\/|[a-z+\d]{2,20}:\/\/|(?:arn|vault|env|file|secret|ssm|ref\+\w+):|projects\/|ENC\[|@Microsoft\.KeyVault|!(?:Ref|Sub|GetAtt)$)/,
  /^\.?(?:var|local|data|module|self|spec|status|params?|parameters|[Vv]alues|env|process|secrets|config)\.[A-Za-z_]|^[a-z][A-Za-z_.]+[([](?:$|[\w.]*[)\]]?$)/,
  // Digests.
  /^(?:sha\d{1,3}:|\$(?:2[abxy]|[56y]|argon2\w+)\$|SCRAM-SHA-256\$)/,
];

/** A request is not refused for these values. In a controller's error they are real credentials, and are masked. */
const WEAK =
  /^(?:(?:change|replace)[_-]?(?:me|it|this)|placeholder|todo|password|\d{1,3})$/i;

/** Whether the text is a placeholder or a reference, and not the secret itself. */
export const isPlaceholder = (value: string, inError = false): boolean =>
  (!inError && WEAK.test(value)) ||
  PLACEHOLDERS.some(pattern => pattern.test(value));

const count = (text: string, pattern: RegExp) =>
  text.match(pattern)?.length ?? 0;

/** Such as `db-password`, `tls.key` or `s3AccessKey`. */
const namesSecret = (value: string) =>
  /^[\w./-]+$/.test(value) &&
  /(?:^|[_./-])(?:secret|key|token|pass(?:word|wd)?|pwd|cred(?:ential)?|auth)s?(?:$|[_./-])/i.test(
    value.replace(/([a-z\d])([A-Z])/g, '$1-$2'),
  ) &&
  count(value, /\d+/g) <= 1;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function looksGenerated(value: string): boolean {
  if (value.length < 8 || /\s/.test(value)) return false;
  if (UUID.test(value)) return true;
  if (/[a-z]/.test(value) && /[A-Z]/.test(value))
    return (
      /\d/.test(value) ||
      (value.length >= 16 && /[A-Z]{2}[a-z]{1,2}[A-Z]/.test(value))
    );
  // The hashes that end Kubernetes' names are shorter.
  return value
    .split(/[_./:-]/)
    .some(
      part =>
        (part.length >= 12 && count(part, /\d+/g) >= 2) ||
        (part.length >= 16 && /\d/.test(part)),
    );
}

/** Words, also when they are joined into a name or an error's code. */
const isWords = (value: string) =>
  /^\p{L}+(?:[\s_./:'-]+\p{L}+)*$/u.test(value);

/** An error code, such as `ORA-01017` or `RequestID:1f`. */
const ERROR_CODE = /^[A-Z]{2,12}-?\d[\dA-Z]{2,8}$|^[A-Za-z]+:|^\d+-[a-z]+$/;

/** Such as `InvalidS3Bucket`: mostly capitalised words. */
const isIdentifier = (value: string) =>
  count(value, /[A-Z][a-z]{3,}/g) >= 2 &&
  value.replace(/[A-Z][a-z]{2,}/g, '').length <= value.length / 3;

/** Such as `/Prod/Orders/ApiKey2` or `OrdersDbV2`. */
const isPlainName = (value: string) =>
  /^(?:\/(?:[a-z]{2,20}|[A-Z][a-z]{1,20})(?:[A-Z][a-z]{1,20}|[_.-][a-z]{2,20}){0,5}V?\d{0,2}){2,10}$|^[A-Z][a-z]{3,20}(?:[A-Z][a-z]{1,20}){1,5}V\d{1,2}$/.test(
    value,
  );

export function isSecretValue(
  kind: LabelKind,
  value: string,
  position: Position,
): boolean {
  if (isPlaceholder(value)) return false;
  if (kind === 'password' && position === 'assigned') return true;
  if (namesSecret(value)) return false;
  if (kind !== 'password' && isPlainName(value)) return false;
  if (kind === 'name' && /^[a-z\d]+(?:[./-][a-z\d]+)+$/.test(value))
    return false;
  if (position === 'prose' && ERROR_CODE.test(value)) return false;
  if (position === 'prose' && kind !== 'password' && isIdentifier(value))
    return false;
  if (looksGenerated(value)) return true;
  if (kind === 'key' && position === 'assigned')
    return /^(?=.*\d)\w{10,}$|^[a-z]{24,}$/i.test(value);
  if (kind !== 'password') return false;
  return position === 'field'
    ? value.length >= 4 && !/\s/.test(value)
    : value.length >= 6 &&
        !isWords(value) &&
        !/\s|^[a-z\d]+([./-][a-z\d]+){2,}$|^[a-z\d-]+\/[a-z\d-]+$/.test(value);
}

/** A single word that ends a chain of wrapped errors. */
const ERROR_WORD =
  /^(?:\d{3}|eof|error|fail(?:ure)?|timeout|forbidden|unknown|unavailable|conflict|mismatch|absent|blank|weak|wrong|notfound|(?:un|in)[a-z]+(?:ble|ed)|[a-z]{3,}ed)$/i;

/** As in "password: swordfish is wrong". */
const REJECTION =
  /^ (?:is|was) (?:wrong|incorrect|invalid|rejected|not (?:valid|correct)|too (?:short|weak))/;
const SUBJECT_OF_SENTENCE =
  /^(?:it|this|that|value|input|field|length|format|hash|encoding|secret|key|token|user(?:name)?|login|account|credentials?|pass\w*|request|reference|name|policy|config\w*)$/i;

/** In an error, a value under a secret's label is a secret however weak it is. */
export function isSecretInError(
  kind: LabelKind,
  value: string,
  position: Position,
  { label, before, after }: Record<'label' | 'before' | 'after', string>,
): boolean {
  // Kubernetes' APIs give the name of a Secret's key as `secretKey`, and a method as `auth`.
  if (kind === 'name' || /^(?:secretKey|auth)$/i.test(label)) return false;
  // A bare `pass` is often a count of passed tests.
  if (isPlaceholder(value, label !== 'pass')) return false;
  if (position !== 'prose') return true;
  const isFlag = label.startsWith('-');
  if (isFlag)
    return !/^(?:flag|option|argument|is|was|must|and|or|to|not|requires?|needs|cannot|can|with|when|for|in|if)$/.test(
      value,
    );
  if (ERROR_WORD.test(value) || ERROR_CODE.test(value) || isIdentifier(value))
    return false;
  // As in "cannot get token: ", where a cause or a name follows.
  const isObjectOfVerb =
    /\b(?:get|read|fetch|load|find|create|generate|refresh|parse|verify|validate|resolve|retrieve|obtain|set|update|delete|rotate)(?:t?ing)? (?:\w+ ){0,2}$/i.test(
      before,
    );
  if (isObjectOfVerb || /^[a-z\d-]+\/[a-z\d-]+$/.test(value)) return false;
  if (kind === 'password' && REJECTION.test(after))
    return !SUBJECT_OF_SENTENCE.test(value);
  const endsClause = /^(?:$|[\r\n,;)}\]"']|\\+[nr"]| [\w-]+[:=])/.test(after);
  return endsClause || (/\d/.test(value) && /^\w{6,}$/.test(value));
}
