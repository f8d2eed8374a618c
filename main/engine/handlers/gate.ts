import { msg } from '#contract/message'
import { consentItems } from '../../apply/consent'
import { logFile, readLogEnd } from '../../gate/check-log'
import { rerunCheck, tryChecks } from '../../gate/on-request'
import { updateConfig } from '../../specs/config/settings'
import { ProblemError, refusal } from '../../system/problem'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods =
  | 'check.log'
  | 'check.rerun'
  | 'checks.try'
  | 'checks.acceptFailures'
  | 'supervisor.set'
  | 'supervisor.setForTask'

const LOG_VIEW_BYTES = 256 * 1024

export function gateHandlers(project: Project): Handlers<Methods, Client> {
  const {
    files,
    runs,
    store,
    approvals,
    services: { checks, worktrees },
  } = project
  const siteOf = (client: Client, signal: AbortSignal) => ({
    checks,
    repository: worktrees.repositoryFor(client),
    config: files.config,
    signal,
  })
  return {
    'check.log'({ change: name, task, run }) {
      const group = project.group(name)
      // Release 0.1.0 kept each log with its task or its change.
      const older = task === null ? store.baseLogs(group.key) : group.job(task).checkLogs
      const read = (folder: string) => readLogEnd(logFile(folder, run), LOG_VIEW_BYTES)
      const log = read(checks.logFolder) ?? read(checks.sealedLogFolder) ?? read(older)
      if (!log) throw refusal(msg('check.logGone'))
      return log
    },
    'check.rerun'(params, client) {
      const job = project.job(params)
      project.preflight.assertRunnable(job.group, client)
      return runs.runStandalone((signal) => rerunCheck(siteOf(client, signal), job, params.run))
    },
    'checks.try'(params, client) {
      files.reload()
      if (files.problems.length > 0) throw new ProblemError(files.problems)
      // Commands that come with the request are those that the user is looking at, and asked to try.
      if (!params.checks)
        approvals.require(
          consentItems(files.config, { tasks: [] }, []).filter(({ kind }) =>
            ['check', 'setup', 'copy'].includes(kind),
          ),
          client,
        )
      return runs.runStandalone((signal) => tryChecks(siteOf(client, signal), params))
    },
    'checks.acceptFailures'({ tests }) {
      files.reload()
      const known = new Set([...files.config.gate.knownFailures, ...tests])
      updateConfig(store.root, { gate: { known_failures: [...known] } })
      files.reload()
      for (const run of runs.all) run.gate.acceptFailures(tests)
    },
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
