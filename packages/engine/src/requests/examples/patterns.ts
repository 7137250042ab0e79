import { RegExpParser, type AST } from '@eslint-community/regexpp';
import { re2 } from '../../util/regex/patterns';

const MAX_LENGTH = 2000;
/** Tried in order for a character class, so that the text is easy to read. */
const CHARACTERS = [
  ...'a1A',
  ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(126 - index)),
];

const parser = new RegExpParser({ strict: false });

/** @param repeats - How often to repeat an element, where its quantifier allows that. */
function textOf(node: AST.Node, repeats: number): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return node.alternatives[0].elements
        .map(element => textOf(element, repeats))
        .join('');
    case 'Quantifier': {
      const count = Math.max(node.min, Math.min(node.max, repeats));
      const part = textOf(node.element, repeats);
      if (part.length * count > MAX_LENGTH) throw new RangeError('Too long');
      return part.repeat(count);
    }
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'CharacterClass':
    case 'CharacterSet':
      return CHARACTERS.find(one => re2(node.raw).test(one)) ?? '';
    default:
      return '';
  }
}

/** Short texts that are likely to match a pattern, the shortest first. The caller must test them. */
export function textsLike(pattern: string, minLength: number): string[] {
  // RE2's flags and anchors that JavaScript lacks.
  const source = pattern.replace(/\(\?[imsU]+\)|\\[Az]/g, '');
  return [0, 1, Math.ceil(minLength / 2), minLength].flatMap(repeats => {
    try {
      return textOf(parser.parsePattern(source), repeats);
    } catch {
      return [];
    }
  });
}
