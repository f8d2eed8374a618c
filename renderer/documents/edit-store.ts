import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { useShallow } from 'zustand/react/shallow'
import type { Document } from '#contract/workflow'
import { ignoringQuotaErrors } from '../ui/lenient-storage'

const editSchema = z.object({ base: z.string(), text: z.string() })
const editsSchema = z.record(z.string(), editSchema)

/** Unsaved edits, by file. They outlast a switch of view and a reload. */
const useEdits = create<z.infer<typeof editsSchema>>()(
  persist(() => ({}), {
    name: 'unsaved-edits',
    storage: createJSONStorage(() => ignoringQuotaErrors(localStorage)),
    merge: (stored, current) => editsSchema.safeParse(stored).data ?? current,
  }),
)

const keyOf = (project: string, path: string) => `${project}/${path}`

export function useEdit(project: string, path: string) {
  return useEdits((edits) => edits[keyOf(project, path)])
}

export function useHasEdits(project: string, documents: Document[]): boolean {
  return useEdits((edits) => documents.some(({ path }) => keyOf(project, path) in edits))
}

/** A folder's documents, and after them any that has vanished while it had unsaved edits. */
export function useWithVanished(
  project: string,
  folder: string,
  documents: Document[],
): Document[] {
  const prefix = keyOf(project, folder)
  const edited = useEdits(
    useShallow((edits) => Object.keys(edits).filter((key) => key.startsWith(prefix))),
  )
  const vanished = edited
    .map((key) => key.slice(prefix.length))
    .map((name): Document => ({ path: folder + name, name, kind: 'other', stamp: '' }))
    .filter(({ path }) => !documents.some((document) => document.path === path))
  return [...documents, ...vanished]
}

export function keepEdit(project: string, path: string, edit: z.infer<typeof editSchema>): void {
  if (edit.text === edit.base) dropEdit(project, path)
  else useEdits.setState({ [keyOf(project, path)]: edit })
}

export function dropEdit(project: string, path: string): void {
  const edits = { ...useEdits.getState() }
  delete edits[keyOf(project, path)]
  useEdits.setState(edits, true)
}
