import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import { Coalescer, until } from '../../system/async'
import { DisposableStore, Emitter } from '../../system/lifecycle'
import type { FolderTrust } from '../adapter'
import { findClaude } from './installation'
import { readAs } from './own-settings'
import { watchForDialog } from './startup-screen'

/** With titles switched off, this long without a dialog is the only sign that it has started. */
const NO_DIALOG_MS = 10_000
/** It is started only for its dialogs, so nothing of the project's or the user's needs to run. */
const IDLE = ['--settings={"disableAllHooks":true}', '--strict-mcp-config']

const stateSchema = z.object({
  projects: z.record(z.string(), z.object({ hasTrustDialogAccepted: z.boolean().catch(false) })),
})

/** Claude Code asks, and stores the answer for the repository and all its worktrees. We only read it. */
export const claudeTrust: FolderTrust = {
  isGiven(environment, repository) {
    const folder = environment.CLAUDE_CONFIG_DIR ?? environment.HOME ?? os.homedir()
    const state = readAs(path.join(folder, '.claude.json'), stateSchema)
    return state?.projects[repository.replaceAll(path.sep, '/')]?.hasTrustDialogAccepted === true
  },

  async ask({ terminal, ...place }, onDialog, signal) {
    const store = new DisposableStore()
    const ended = new Emitter()
    let isAccepted: boolean | undefined
    let wasAsked = false
    const end = (accepted: boolean) => {
      isAccepted ??= accepted
      ended.fire()
    }
    const file = findClaude(place.environment, place.cwd)
    const { exited } = terminal.run({ ...place, file, args: IDLE }, { redrawsScreen: true })
    const noDialog = store.add(new Coalescer(() => end(true), NO_DIALOG_MS))
    noDialog.request()
    store.add(
      watchForDialog(terminal, (isOpen) => {
        wasAsked ||= isOpen
        if (isOpen) noDialog.cancel()
        else noDialog.request()
        if (isAccepted === undefined) onDialog(isOpen)
      }),
    )
    store.add(terminal.onTitle((title) => title.startsWith('✳') && end(true)))
    // If it fails for another reason, the agent's own start will say why.
    void exited.then(() => end(!wasAsked))
    try {
      return await until(ended.event, () => isAccepted, signal)
    } finally {
      store.dispose()
      await terminal.endProgram()
    }
  },
}
