import { ApolloClient, CombinedGraphQLErrors, HttpLink, InMemoryCache, ServerError } from '@apollo/client';
import type { FormattedExecutionResult } from 'graphql';

/** Relative, so that the console also works behind a proxy that serves it under a path. */
export const ENDPOINT = 'graphql';

/** Nothing is cached: one edit can move every weight and score, so only the server's answer is current. */
export const createClient = (key: string | null): ApolloClient =>
  new ApolloClient({
    link: new HttpLink({ uri: ENDPOINT, headers: key ? { authorization: `Bearer ${key}` } : {} }),
    cache: new InMemoryCache(),
    defaultOptions: {
      watchQuery: { fetchPolicy: 'no-cache' },
      query: { fetchPolicy: 'no-cache' },
      mutate: { fetchPolicy: 'no-cache' },
    },
  });

/** Something that went wrong, in words that say what to do next. */
export interface Problem {
  code: string;
  message: string;
}

const ADVICE = new Map([
  ['UNAUTHENTICATED', 'Reload the page to sign in again.'],
  ['FORBIDDEN', 'Sign in with the admin key.'],
]);

/** A request that was refused as a whole has an error status, and its GraphQL errors are still in the body. */
function errorsOf(error: unknown): FormattedExecutionResult['errors'] {
  if (CombinedGraphQLErrors.is(error)) return error.errors;
  if (!ServerError.is(error) || !error.bodyText.startsWith('{"errors":')) return undefined;
  return (JSON.parse(error.bodyText) as FormattedExecutionResult).errors;
}

export function problemOf(error: unknown): Problem {
  const first = errorsOf(error)?.at(0);
  if (first) {
    const { message, extensions } = first;
    const code = String(extensions?.code);
    return { code, message: `${message} ${ADVICE.get(code) ?? ''}`.trim() };
  }
  const message = ServerError.is(error)
    ? `The server answered with status ${error.statusCode}. Check its log, then try again.`
    : 'The server cannot be reached. Check that it is running, then try again.';
  return { code: 'UNAVAILABLE', message };
}
