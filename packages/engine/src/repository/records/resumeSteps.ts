import { sentencesOf } from '../../util/strings/phrases';
import type { Block } from './markdown';

const INTRODUCTION = /^(?:resume|resumption|(?:to|how to|steps to) resume)\b/i;

function listAfter(blocks: Block[], index: number): string[] {
  const rest = blocks.slice(index + 1);
  const end = rest.findIndex(block => block.type !== 'item');
  return (end < 0 ? rest : rest.slice(0, end)).map(item =>
    item.text.replace(/\s+/g, ' '),
  );
}

/** The last "Resume…" list of a task or, without one, its last "Resume by…" sentence. */
export function readResumeSteps(blocks: Block[]): string[] {
  const index = blocks.findLastIndex(
    (block, i) =>
      block.type !== 'item' &&
      INTRODUCTION.test(block.text) &&
      blocks[i + 1]?.type === 'item',
  );
  if (index >= 0) return listAfter(blocks, index);
  return blocks
    .flatMap(block => sentencesOf(block.text))
    .filter(sentence =>
      /^(?:Resume (?:by|when|once|with|boundary:)|To resume[,:]) /i.test(
        sentence,
      ),
    )
    .slice(-1);
}
