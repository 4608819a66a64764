export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The median milliseconds of one call for each input, made one after another. */
export async function medianMs<T>(inputs: T[], call: (input: T) => unknown): Promise<number> {
  const spans = [];
  for (const input of inputs) {
    const began = performance.now();
    const result = call(input);
    if (result instanceof Promise) await result;
    spans.push(performance.now() - began);
  }
  return median(spans);
}

/** Calls a second, with eight clients sharing the inputs. */
export async function rate<T>(inputs: T[], call: (input: T) => Promise<unknown>): Promise<number> {
  const queue = [...inputs];
  const client = async (): Promise<void> => {
    while (queue.length > 0) await call(queue.pop()!);
  };
  return inputs.length / (await seconds(() => Promise.all(Array.from({ length: 8 }, client))));
}

/** Three significant digits, with no exponent. */
export const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 });
