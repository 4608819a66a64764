import { getNamedType, isObjectType } from 'graphql';

/** What to pass for each argument, in turn. Lists are kept short, to stay within the limits. */
const ARGUMENTS = {
  'Item.text': ['field: "genres"', 'field: "supplier"'],
  'Item.labels': ['field: "genres"', 'field: "supplier"'],
  'Item.number': ['field: "supplier"'],
  'User.prediction': ['itemId: "e"', 'itemId: "h"'],
  'Profile.shares': ['field: "genres"'],
};

/**
 * A selection set that asks for every field of every type that can be reached from this one. A type is opened fully
 * once; wherever it comes up again it gives its plain fields, and those of its item or term.
 */
export function everythingOf(root, isLeftOut = (_type, _field) => false, opened = new Set()) {
  if (!isObjectType(root)) return '';
  const isFirst = !opened.has(root);
  opened.add(root);
  const selections = Object.values(root.getFields()).flatMap(({ name, type, args }) => {
    const inner = getNamedType(type);
    if (isLeftOut(root.name, name)) return [];
    if (isObjectType(inner) && !isFirst && !['item', 'term', 'node', 'nodes'].includes(name)) return [];
    const calls = ARGUMENTS[`${root.name}.${name}`] ?? [args.some((arg) => arg.name === 'first') ? 'first: 2' : ''];
    const selection = everythingOf(inner, isLeftOut, opened);
    return calls.map((call, at) => `${at > 0 ? `${name}${at}: ` : ''}${name}${call && `(${call})`} ${selection}`);
  });
  return `{ ${selections.join(' ')} }`;
}
