import { msg } from '#contract/message'
import { logFile, readLogEnd } from '../../gate/check-log'
import { updateConfig } from '../../specs/config/settings'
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
      const group = project.group(name)
      const folder = task === null ? store.baseLogs(group.key) : group.job(task).checkLogs
      const log = readLogEnd(logFile(folder, run), LOG_VIEW_BYTES)
      if (!log) throw refusal(msg('check.logGone'))
      return log
    },
    'check.rerun': (params, client) => runs.rerunCheck(project.job(params), params.run, client),
    'supervisor.set'({ enabled }) {
      updateConfig(store.root, { supervisor: { enabled } })
      files.reload()
    },
    'supervisor.setForTask'({ change: name, task, enabled }) {
      project.soundGroup(name).job(task).dispatch({ type: 'supervisorSet', enabled })
      runs.reconcile()
    },
  }
}
