import { z } from 'zod'
import { useShallow } from 'zustand/react/shallow'
import type { Document } from '#contract/workflow'
import { createUnsavedInputStore } from '../ui/forms/unsaved-input-store'

const editSchema = z.object({ base: z.string(), text: z.string() })

/** Unsaved edits, by file. They outlast a switch of view and a reload. */
const { useStore: useEdits, set: setEdit } = createUnsavedInputStore('unsaved-edits', editSchema)

const keyOf = (project: string, path: string) => `${project}/${path}`

export function useEdit(project: string, path: string) {
  return useEdits((edits) => edits[keyOf(project, path)])
}

export function hasEdits(project: string, documents: Document[]): boolean {
  return documents.some(({ path }) => keyOf(project, path) in useEdits.getState())
}

export function useHasEdits(project: string, documents: Document[]): boolean {
  return useEdits(() => hasEdits(project, documents))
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
  setEdit(keyOf(project, path), edit.text === edit.base ? undefined : edit)
}

export function dropEdit(project: string, path: string): void {
  setEdit(keyOf(project, path), undefined)
}
