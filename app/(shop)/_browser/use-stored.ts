import { useCallback, useEffect, useRef, useState } from "react";

export type Change<Value> = (change: (current: Value) => Value) => void;

/**
 * A value kept in localStorage and shared between tabs; undefined until it has been read. Where storage
 * is blocked it lasts as long as the page. `parse` must be a stable function that accepts anything.
 */
export function useStored<Value>(
  key: string,
  parse: (stored: unknown) => Value,
): [Value | undefined, Change<Value>] {
  const [value, setValue] = useState<Value>();
  const latest = useRef(parse(null));

  useEffect(() => {
    const read = (): void => {
      try {
        latest.current = parse(JSON.parse(localStorage.getItem(key) ?? "null"));
      } catch {
        // Blocked or damaged: keep what this page has.
      }
      setValue(latest.current);
    };
    read();
    // A page that Back restores has missed what was stored meanwhile.
    const events = ["storage", "pageshow"];
    for (const name of events) addEventListener(name, read);
    return () => {
      for (const name of events) removeEventListener(name, read);
    };
  }, [key, parse]);

  const update = useCallback<Change<Value>>(
    (change) => {
      latest.current = change(latest.current);
      setValue(latest.current);
      try {
        localStorage.setItem(key, JSON.stringify(latest.current));
      } catch {
        // Blocked or full: the page still has the value.
      }
    },
    [key],
  );
  return [value, update];
}
