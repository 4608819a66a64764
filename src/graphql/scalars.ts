import { GraphQLError, GraphQLScalarType, Kind, valueFromASTUntyped } from 'graphql';

const INSTANT = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/;

function parseInstant(value: unknown): number {
  const day = typeof value === 'string' ? INSTANT.exec(value)?.[1] : undefined;
  const time = day ? Date.parse(String(value)) : NaN;
  // Date.parse would take 30 February for 2 March.
  if (Number.isNaN(time) || !new Date(day!).toISOString().startsWith(day!))
    throw new GraphQLError('A DateTime is ISO 8601 text with a time zone, such as 2026-03-01T12:00:00Z.');
  return time;
}

/** Inside Akin, a time is milliseconds since 1970. */
export const DateTime = new GraphQLScalarType<number, string>({
  name: 'DateTime',
  serialize: (time) => new Date(Number(time)).toISOString(),
  parseValue: parseInstant,
  parseLiteral: (node) => parseInstant(node.kind === Kind.STRING ? node.value : null),
});

export const JSON = new GraphQLScalarType({
  name: 'JSON',
  parseValue: (value) => value,
  parseLiteral: valueFromASTUntyped,
});
