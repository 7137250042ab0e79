const MAX_CHARACTERS = 500_000;

/** Keeps the answers of a pure function of a text. An estate says the same few things many times over. */
export function memoize<T>(work: (text: string) => T): (text: string) => T {
  const answers = new Map<string, { value: T }>();
  let characters = 0;
  return text => {
    const known = answers.get(text);
    if (known) return known.value;
    characters += text.length;
    if (characters > MAX_CHARACTERS) {
      answers.clear();
      characters = text.length;
    }
    const value = work(text);
    answers.set(text, { value });
    return value;
  };
}

/** One copy of a text that thousands of objects have. */
export const shared = memoize(text => text);
