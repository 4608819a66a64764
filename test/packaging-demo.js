// Checks that the demo at the given address recommends, and has its pages with their scripts.
import assert from 'node:assert/strict';
import { argv } from 'node:process';

const { fetch, URL } = globalThis;
const url = argv[2];

const response = await fetch(`${url}/graphql`, {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({
    query:
      '{ recommendations(taste: { liked: ["alien"] }) { nodes { item { description } explanation { summary } } } }',
  }),
});
const { data, errors } = await response.json();
assert.equal(errors, undefined);
assert.equal(data.recommendations.nodes.length, 10);
assert.match(data.recommendations.nodes[0].explanation.summary, /Alien/);

for (const page of [`${url}/`, `${url}/graphql`]) {
  const html = await (await fetch(page, { headers: { accept: 'text/html' } })).text();
  const scripts = [...html.matchAll(/<script[^>]* src="([^"]+)"/g)].map(([, path]) => new URL(path, page));
  assert.notEqual(scripts.length, 0, page);
  for (const script of scripts) assert.equal((await fetch(script, { method: 'HEAD' })).status, 200, script.href);
}
