// Lets `npm test` and `npm run demo` work in a fresh clone. Plain JavaScript, as it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { argv } from 'node:process';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

// When npm installs this package globally from git, its flags leak into this install unless they are overridden.
if (!existsSync('node_modules/.bin/tsx'))
  run('npm ci --include=dev --global=false --prefix=. --dry-run=false --ignore-scripts --no-audit --no-fund');
if (argv.includes('--build') && !existsSync('dist/cli/main.js')) run('npm run build');
