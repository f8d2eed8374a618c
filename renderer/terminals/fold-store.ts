import { useState } from 'react'
import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Selected } from '../projects/selection'
import { layoutStorage } from '../ui/layout-storage'

const stateSchema = z.record(z.string(), z.object({ place: z.string(), isFolded: z.boolean() }))

/** By project path, what the user chose last. It holds for the change and the view in which they chose it. */
const useChoices = create<z.infer<typeof stateSchema>>()(
  persist(() => ({}), {
    name: 'terminal-fold',
    version: 1,
    storage: createJSONStorage(() => layoutStorage),
    merge: (stored, current) => stateSchema.safeParse(stored).data ?? current,
  }),
)

const placeOf = ({ change, view }: Selected) => `${change?.name ?? ''}/${view}`

export function setFolded(selected: Selected, isFolded: boolean): void {
  useChoices.setState({ [selected.project.view.path]: { place: placeOf(selected), isFolded } })
}

/** Whether there is something to watch that belongs to the view on show. */
function isWorthRoom({ change, view, terminal }: Selected): boolean {
  if (!terminal) return false
  if (terminal.kind === 'draft') return terminal.live && view !== 'review'
  // Between two turns an agent has no process, and its terminal must not come and go with that.
  const isRunning = change !== undefined && change.run !== 'idle' && terminal.kind !== 'shell'
  return view === 'board' && (terminal.live || isRunning)
}

/** Unless the user has chosen, the terminals are only a row of tabs while nothing runs in them. */
export function useIsFolded(selected: Selected): boolean {
  const { project, terminal, selection, task } = selected
  const choice = useChoices((all) => all[project.view.path])
  const isLive = isWorthRoom(selected)

  // A terminal that the user was watching stays when its program ends.
  const isChosen =
    terminal?.kind === 'agent' ? task?.id === terminal.task : selection.terminal === terminal?.id
  const inFront = isChosen ? `${placeOf(selected)}/${terminal?.id}` : undefined
  const [watched, setWatched] = useState<string>()
  const isWatched = inFront !== undefined && (isLive || watched === inFront)
  if (watched !== (isWatched ? inFront : undefined)) setWatched(isWatched ? inFront : undefined)

  if (!terminal) return true
  return choice?.place === placeOf(selected) ? choice.isFolded : !isLive && !isWatched
}
