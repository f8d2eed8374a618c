import { useEffect, useEffectEvent, useState } from 'react'
import { z } from 'zod'
import { createUnsavedInputStore, keyOf } from './unsaved-input-store'

const forms = createUnsavedInputStore('forms', z.unknown(), sessionStorage)

/**
 * `useState` for a form's fields. What is typed is forgotten when the form is closed, and is there
 * again if the form is opened after a reload, which closes nothing.
 */
export function useFormState<Value>(
  about: (string | number)[],
  schema: z.ZodType<Value>,
  initial: Value,
): [Value, (value: Value) => void] {
  const key = keyOf(...about)
  const [typed, setTyped] = useState(() => schema.safeParse(forms.get(key)).data)
  const store = useEffectEvent(() => forms.set(key, typed))
  useEffect(() => {
    store()
    return () => forms.set(key, undefined)
  }, [key])

  function change(value: Value) {
    forms.set(key, value)
    setTyped(value)
  }
  return [typed ?? initial, change]
}

export function useFormText(...about: (string | number)[]) {
  return useFormState(about, z.string(), '')
}
