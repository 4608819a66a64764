/** Resolves at the first SIGTERM or SIGINT. Later ones are ignored: npm and shells often pass the same one on twice. */
export const stopSignal = (): Promise<void> =>
  new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
  });
