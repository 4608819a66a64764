import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Each directory of src/, and the others that it may import. */
const layers = {
  engine: [],
  store: ['engine'],
  service: ['engine', 'store'],
  files: ['engine', 'service'],
  graphql: ['engine', 'service'],
  server: ['graphql', 'service'],
  cli: ['engine', 'files', 'server', 'service'],
  console: [],
};

const layerRules = Object.entries(layers).map(([layer, allowed]) => {
  const barred = Object.keys(layers).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${barred.join('|')})/`, message: 'Imports point one way.' }];
  if (layer !== 'store') patterns.push({ regex: '^(@prisma/|libsql$|pg$)', message: 'Only the store knows SQL.' });
  if (layer === 'engine') patterns.push({ regex: '^node:', message: 'The engine does no I/O.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default defineConfig(
  { ignores: ['dist', '**/generated'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['src/**', 'bench/**/*.ts', 'scripts/*.ts'],
    ignores: ['**/*.{css,html,json,graphql,svg}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  ...layerRules,
);
