import { SignJWT } from 'jose';

export const ADMIN_KEY = 'the-admin-key-of-the-tests';
export const APP_KEY = 'the-app-key-of-the-tests';
export const JWT_SECRET = 'a-secret-that-only-the-tests-use-0123456789';

export const SERVER_ENV = {
  PORT: '0',
  AKIN_ADMIN_KEY: ADMIN_KEY,
  AKIN_APP_KEY: APP_KEY,
  AKIN_JWT_SECRET: JWT_SECRET,
  AKIN_LOG_LEVEL: 'silent',
};

export const tokenFor = (userId) =>
  new SignJWT({})
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(userId)
    .setExpirationTime('1h')
    .sign(new TextEncoder().encode(JWT_SECRET));

/** `client(query, variables)` gives the data and throws on any error; `client.raw` gives the whole answer. */
function clientOf(url, credential) {
  const raw = async (query, variables = {}) => {
    const key = await credential;
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    const response = await fetch(`${url}/graphql`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ query, variables }),
    });
    return { status: response.status, ...JSON.parse(await response.text()) };
  };
  const client = async (query, variables = {}) => {
    const { data, errors } = await raw(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  };
  return Object.assign(client, { raw });
}

/** A client for each role, and shortcuts that throw on a `userError`. */
export function clientsOf(url) {
  const admin = clientOf(url, ADMIN_KEY);
  const mutate = async (query, variables = {}) => {
    const payloads = Object.values(await admin(query, variables));
    const userErrors = payloads.flatMap((payload) => payload.userErrors);
    if (userErrors.length > 0) throw new Error(JSON.stringify(userErrors));
    return payloads[0];
  };
  return {
    url,
    admin,
    backend: clientOf(url, APP_KEY),
    stranger: clientOf(url, null),
    user: (userId) => clientOf(url, tokenFor(userId)),
    mutate,
    upsert: (items) =>
      mutate('mutation ($items: [ItemInput!]!) { upsertItems(items: $items) { userErrors { message } } }', { items }),
    rate: (userId, itemId, value) =>
      mutate(
        'mutation ($userId: ID, $itemId: ID!, $value: Float!) { rateItem(userId: $userId, itemId: $itemId, value: $value) { userErrors { message } } }',
        { userId, itemId, value },
      ),
    record: (events) =>
      mutate(
        'mutation ($events: [EventInput!]!) { recordEvents(events: $events) { recorded userErrors { message } } }',
        { events },
      ),
    configure: (patch) =>
      mutate('mutation ($patch: SettingsPatch!) { updateSettings(patch: $patch) { userErrors { message } } }', {
        patch,
      }),
  };
}
