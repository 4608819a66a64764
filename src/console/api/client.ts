import { ApolloClient, CombinedGraphQLErrors, HttpLink, InMemoryCache, ServerError } from '@apollo/client';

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
  ['UNAUTHENTICATED', 'Sign out, then sign in with the current admin key.'],
  ['FORBIDDEN', 'Sign in with the admin key.'],
]);

export function problemOf(error: unknown): Problem {
  if (CombinedGraphQLErrors.is(error)) {
    const [{ message, extensions }] = error.errors;
    const code = String(extensions?.code);
    return { code, message: `${message} ${ADVICE.get(code) ?? ''}`.trim() };
  }
  const message = ServerError.is(error)
    ? `The server answered with status ${error.statusCode}. Check its log, then try again.`
    : 'The server cannot be reached. Check that it is running, then try again.';
  return { code: 'UNAVAILABLE', message };
}
