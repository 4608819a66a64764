/** Posts any body to the API, and gives the status, the headers, and the first error's code and message. */
export async function post(url, body, headers = {}) {
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
  });
  const { data, errors } = await response.json();
  const [error] = errors ?? [];
  return {
    status: response.status,
    headers: response.headers,
    data,
    code: error?.extensions.code,
    message: error?.message,
    codes: errors?.map(({ extensions }) => extensions.code) ?? [],
  };
}

export const bearer = (credential) => ({ authorization: `Bearer ${credential}` });

export const ROLE = { query: '{ role }' };
