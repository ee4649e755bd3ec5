interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map holds for a key, worked out and stored the first time. */
export function remember<Key, Value>(store: Store<Key, Value>, key: Key, compute: () => Value): Value {
  if (!store.has(key)) store.set(key, compute());
  return store.get(key) as Value;
}
