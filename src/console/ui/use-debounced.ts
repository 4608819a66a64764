import { useEffect, useState } from 'react';

/** Short enough to feel live, long enough that a burst of keys makes one request. */
const PAUSE_MS = 150;

/** The value once it has stopped changing. Values are compared as JSON, so a fresh but equal object is no change. */
export function useDebounced<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  const signature = JSON.stringify(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [signature]);
  return settled;
}
