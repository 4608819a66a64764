/** A catalogue's text must not move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');

/** Columns padded to their widest cell, with no line break at the end. */
export function formatTable(header: string[], rows: string[][]): string {
  const lines = [header, ...rows].map((cells) => cells.map(printable));
  const widths = header.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  return lines
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
