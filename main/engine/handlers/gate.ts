import { logFile, readLogEnd } from '../../gate/check-log'
import { updateConfig } from '../../specs/config/edit'
import { refusal } from '../../system/problem'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods = 'check.log' | 'check.rerun' | 'supervisor.set' | 'supervisor.setForTask'

const LOG_VIEW_BYTES = 256 * 1024

export function gateHandlers(project: Project): Handlers<Methods, Client> {
  const { files, runs, store } = project
  return {
    'check.log'({ change: name, task, run }) {
      const change = files.change(name)
      const folder =
        task === null
          ? store.baseLogs(change.name)
          : store.checkLogs(change.name, change.task(task).id)
      const log = readLogEnd(logFile(folder, run), LOG_VIEW_BYTES)
      if (!log) throw refusal('That log is gone, or the check ran on another machine.')
      return log
    },
    'check.rerun': ({ change, task, run }, client) =>
      runs.rerunCheck(files.change(change), task, run, client),
    'supervisor.set'({ enabled }) {
      updateConfig(store.root, { supervisor: { enabled } })
      files.reload()
    },
    'supervisor.setForTask'({ change: name, task, enabled }) {
      const change = project.soundChange(name)
      change.updateRecord(change.task(task).id, { supervisor: enabled })
      runs.reconcile()
    },
  }
}
