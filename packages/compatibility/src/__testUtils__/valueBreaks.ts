const typeOf = value => {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
};

const show = value => JSON.stringify(value)?.slice(0, 200);

/** These hold our own words, even where that is a single one. */
const WORDING_KEY = /\.(summary|label|next)$/;

/**
 * What `current` has lost of `released`. It may have more keys, and more items in any order.
 *
 * With `inputText`, a phrase that is not quoted from that text is ours, and may be reworded.
 */
export function valueBreaks(
  released,
  current,
  inputText?: string,
  at = '$',
): string[] {
  if (current === undefined) return [`${at} is gone`];
  const type = typeOf(released);
  if (type !== typeOf(current))
    return [`${at} was ${show(released)}, and is ${show(current)}`];
  if (type === 'array') return itemBreaks(released, current, inputText, at);
  if (type === 'object')
    return Object.keys(released).flatMap(key =>
      valueBreaks(released[key], current[key], inputText, `${at}.${key}`),
    );

  const isWording =
    type === 'string' &&
    inputText !== undefined &&
    current !== '' &&
    (/\s/.test(released)
      ? !inputText.includes(released)
      : WORDING_KEY.test(at));
  return released === current || isWording
    ? []
    : [`${at} was ${show(released)}, and is ${show(current)}`];
}

/** Pairs each released item with the current one that is most like it. */
function itemBreaks(released, current, inputText, at) {
  const unpaired = [...current];
  return released.flatMap((item, index) => {
    const place = `${at}[${index}]`;
    const [nearest] = unpaired
      .map((other, position) => ({
        position,
        breaks: valueBreaks(item, other, inputText, place),
      }))
      .sort((a, b) => a.breaks.length - b.breaks.length);
    if (!nearest) return [`${place} is gone: ${show(item)}`];
    unpaired.splice(nearest.position, 1);
    return nearest.breaks;
  });
}
