// Turns src/ into dist/. Types are checked apart, by `npm run typecheck`.
import { chmodSync } from 'node:fs';
import { build } from 'esbuild';
import './compile-playground.js';
import './compile-console.js';

await build({
  entryPoints: ['cli', 'engine', 'files', 'graphql', 'server', 'service', 'store']
    .map((directory) => `src/${directory}/**/*.ts`)
    .concat('src/*.ts'),
  outdir: 'dist',
  outbase: 'src',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
});
chmodSync('dist/cli/main.js', 0o755);
