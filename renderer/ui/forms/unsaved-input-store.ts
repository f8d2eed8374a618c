import { z } from 'zod'
import { create } from 'zustand'

/**
 * A store of what is typed and not yet saved, which outlasts a reload. Each entry is stored by itself,
 * so that two tabs never overwrite each other's, and an entry that is too large costs no other.
 */
export function createUnsavedInputStore<Value>(
  name: string,
  schema: z.ZodType<Value>,
  storage: Storage = localStorage,
) {
  const prefix = `${name}:`
  const parse = (text: string | null) => schema.safeParse(parseJson(text)).data

  function write(key: string, value: unknown): void {
    try {
      if (value === undefined) storage.removeItem(prefix + key)
      else storage.setItem(prefix + key, JSON.stringify(value))
    } catch {
      // Beyond the browser's quota, the text is kept in memory only.
      storage.removeItem(prefix + key)
    }
  }

  // Release 0.1.0 stored all entries as one item.
  const whole = wholeStoreSchema.safeParse(parseJson(storage.getItem(name))).data
  storage.removeItem(name)
  for (const [key, value] of Object.entries(whole?.state ?? {})) write(key, value)

  const stored = Object.keys(storage)
    .filter((item) => item.startsWith(prefix))
    .flatMap((item) => {
      const value = parse(storage.getItem(item))
      return value === undefined ? [] : [[item.slice(prefix.length), value] as const]
    })
  const useStore = create<Record<string, Value | undefined>>(() => Object.fromEntries(stored))

  function show(key: string, value: Value | undefined): void {
    const entries = { ...useStore.getState(), [key]: value }
    if (value === undefined) delete entries[key]
    useStore.setState(entries, true)
  }

  window.addEventListener('storage', ({ storageArea, key }) => {
    if (storageArea === storage && key?.startsWith(prefix))
      show(key.slice(prefix.length), parse(storage.getItem(key)))
  })

  return {
    useStore,
    useEntry: (key: string) => useStore((entries) => entries[key]),
    get: (key: string) => useStore.getState()[key],
    /** Undefined forgets the entry. */
    set(this: void, key: string, value: Value | undefined): void {
      write(key, value)
      show(key, value)
    },
  }
}

const wholeStoreSchema = z.object({ state: z.record(z.string(), z.unknown()) })

function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '')
  } catch {
    return undefined
  }
}

/** One key from the parts that say what a text is about. */
export function keyOf(...parts: (string | number)[]): string {
  return JSON.stringify(parts)
}
