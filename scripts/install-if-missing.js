// Lets `npm test` and `npm run demo` work in a fresh clone. Plain JavaScript, as it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { argv, exit } from 'node:process';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });
const isToServe = argv.includes('--build');

// A built copy serves without the development tools, which a deployment may have pruned.
if (isToServe && existsSync('dist/cli/main.js') && existsSync('node_modules')) exit();

// When npm installs this package globally from git, its flags leak into this install unless they are overridden.
const LOCAL = '--include=dev --global=false --prefix=. --dry-run=false';
if (!existsSync('node_modules/.bin/tsx')) run(`npm ci ${LOCAL} --ignore-scripts --no-audit --no-fund --loglevel=error`);
if (isToServe) run('npm run build');
