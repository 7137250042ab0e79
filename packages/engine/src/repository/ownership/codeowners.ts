// CODEOWNERS, as GitHub and GitLab document it. Its patterns are those of .gitignore, which `ignore` matches.
import path from 'node:path';
import ignore from 'ignore';
import { LimitError } from '../../util/json/limits';

const MAX_RULES = 10_000;
const MAX_LINE = 4000;
/** Patterns are matched by backtracking, which each further wildcard multiplies. */
const MAX_WILDCARDS = 4;

const SECTION = /^(\^)?\[([^\]]+)\](?:\[\d+\])?(?=\s|$)/;
const PATTERN = /^(?:\\.|[^\s\\])+/;
const HANDLE = /^(?:@[\w.-]+(?:\/[\w.-]+)*|[^@\s]+@[^@\s]+)$/;

export interface CodeownersRule {
  line: number;
  handles: string[];
  section: string;
  isOptional: boolean;
  /** GitLab's `!pattern`, which takes files out of a section. */
  excludes: boolean;
  matches(file: string): boolean;
}

function handlesIn(text: string): string[] {
  return text
    .split(/(?:^|\s)#/)[0]
    .split(/\s+/)
    .filter(word => HANDLE.test(word));
}

function matcherOf(pattern: string, line: number): (file: string) => boolean {
  const inner = pattern.replace(/^\/?\*\*\/|\/\*\*$/g, '');
  if (inner.split(/\*+/).length - 1 > MAX_WILDCARDS)
    throw new LimitError(
      `Line ${line} is over the limit of ${MAX_WILDCARDS} wildcards in a pattern, so the file was not applied`,
    );
  const rule = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    pattern,
  );
  // Most rules are for other files, which a substring test rules out cheaply.
  const pieces = /[[\\]/.test(pattern) ? [] : pattern.split(/[*?/]+/);
  // Unlike in .gitignore, `docs/*` does not reach into the folders of docs.
  const isShallow = inner.endsWith('/*') && !inner.includes('**');
  return file =>
    pieces.every(piece => file.includes(piece)) &&
    rule.ignores(file) &&
    !(
      isShallow &&
      file.includes('/') &&
      rule.ignores(`${path.posix.dirname(file)}/`)
    );
}

/** @throws LimitError rather than skip a rule, which would give its files to someone else. */
export function parseCodeowners(text: string, file: string): CodeownersRule[] {
  const lines = text
    .split('\n')
    .map((written, index) => ({ content: written.trim(), line: index + 1 }))
    .filter(({ content }) => content && !content.startsWith('#'));
  if (
    lines.length > MAX_RULES ||
    lines.some(({ content }) => content.length > MAX_LINE)
  )
    throw new LimitError(
      `The file is over the limit of ${MAX_RULES} rules, or ${MAX_LINE} characters in one, so it was not applied`,
    );
  const isGitlab =
    file.startsWith('.gitlab/') ||
    (!file.startsWith('.github/') &&
      lines.some(({ content }) => SECTION.test(content)));

  const rules: CodeownersRule[] = [];
  let current = { section: '', isOptional: false, handles: [] as string[] };
  for (const { content, line } of lines) {
    const heading = SECTION.exec(content);
    if (heading) {
      current = {
        section: heading[2].toLowerCase(),
        isOptional: !!heading[1],
        handles: handlesIn(content.slice(heading[0].length)),
      };
      continue;
    }
    const [written] = PATTERN.exec(content) ?? [''];
    const pattern = written.replace(/^!/, '');
    const handles = handlesIn(content.slice(written.length));
    // On GitLab, only a leading slash ties a pattern to the top.
    const floats = isGitlab && pattern && !/^(?:\/|\*\*)/.test(pattern);
    rules.push({
      ...current,
      ...(handles.length > 0 && { handles }),
      line,
      excludes: pattern !== written,
      matches: matcherOf(floats ? `**/${pattern}` : pattern, line),
    });
  }
  return rules;
}

/** The last rule that matches. Of GitLab's sections, the last one that must approve and names someone. */
export function ruleFor(
  rules: CodeownersRule[],
  file: string,
): CodeownersRule | undefined {
  const bySection = Map.groupBy(
    rules.filter(rule => rule.matches(file)),
    rule => rule.section,
  );
  const winners = [...bySection.values()]
    .filter(matched => !matched.some(rule => rule.excludes))
    .flatMap(matched => matched.slice(-1))
    .filter(rule => rule.handles.length > 0)
    .sort((a, b) => a.line - b.line);
  return winners.findLast(rule => !rule.isOptional) ?? winners.at(-1);
}
