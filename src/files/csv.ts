const quoted = (cell: string): string => (/[",\r\n]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** One line of CSV, without its line end. */
export const csvLine = (cells: string[]): string => cells.map(quoted).join(',');

/** Puts an apostrophe before text that a spreadsheet would run as a formula. A lone apostrophe is empty text. */
export const guardFormula = (text: string): string => (/^'*(?:[=+\-@]|$)/.test(text) ? `'${text}` : text);

export const unguardFormula = (text: string): string =>
  text[0] === "'" && /^'+(?:[=+\-@]|$)/.test(text) ? text.slice(1) : text;
