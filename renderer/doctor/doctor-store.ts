import { useEffect } from 'react'
import { create } from 'zustand'
import type { Diagnosis } from '#contract/fleet'
import type { Problem } from '#contract/problem'
import { request } from '../bridge/client'
import { problemsOf } from '../bridge/request-error'

interface DoctorState {
  /** Null until the first answer. */
  diagnoses: Diagnosis[] | null
  problems: Problem[]
  isRunning: boolean
}

const useStore = create<DoctorState>(() => ({ diagnoses: null, problems: [], isRunning: false }))

export function runDoctor(): void {
  if (useStore.getState().isRunning) return
  useStore.setState({ isRunning: true })
  request('doctor.run', {}).then(
    (diagnoses) => useStore.setState({ diagnoses, problems: [], isRunning: false }),
    (error) => useStore.setState({ problems: problemsOf(error), isRunning: false }),
  )
}

/** It starts several programs, so it runs once, when first shown, and again only when asked. */
export function useDoctor(): DoctorState {
  useEffect(() => {
    if (useStore.getState().diagnoses === null) runDoctor()
  }, [])
  return useStore()
}
