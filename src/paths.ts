import { fileURLToPath } from 'node:url';

/** The path of a file that ships with the package, whether the code runs from src/ or from dist/. */
export const packagePath = (relative: string): string => fileURLToPath(new URL(`../${relative}`, import.meta.url));
