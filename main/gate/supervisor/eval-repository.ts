import fs from 'node:fs'
import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import { changedFiles, readPatch } from '../../git/changed-files'
import { readHead } from '../../git/commit'
import { git, type Checkout } from '../../git/core'
import { DEFAULT_CONFIG } from '../../specs/config'
import { ProcessTree } from '../../system/processes/process-tree'
import { runCheck } from '../checks'
import { describeCheck } from '../failures'
import { readPlanningFiles } from '../planning/read'
import { findFlags } from '../tampering/find-flags'
import type { EvalCase } from './eval-cases'
import type { WorkInput } from './review-input'

const CHECK_TIMEOUT_MS = 60_000

/** Builds a case's repository in an empty folder, and gathers the evidence as the gate would. */
export async function stageCase(
  evalCase: EvalCase,
  folder: string,
  environment: Checkout['environment'],
  signal: AbortSignal,
): Promise<WorkInput> {
  const checkout = {
    folder: path.join(folder, 'repository'),
    environment: withoutUserSettings(environment, folder),
  }
  fs.mkdirSync(checkout.folder, { recursive: true })
  await git(checkout, ['init', '--quiet'])
  const base = await commitFiles(checkout, evalCase.before, 'Start')
  const head = await commitFiles(checkout, evalCase.after, evalCase.name)

  const logFolder = path.join(folder, 'logs')
  const site = {
    checkout,
    commit: head,
    tree: 'task',
    logFolder,
    timeoutMs: CHECK_TIMEOUT_MS,
  } as const
  const checks = []
  for (const command of evalCase.checks) {
    const run = await runCheck({ name: null, command }, site, new ProcessTree(), signal)
    if (run.outcome !== 'passed')
      throw new Error(`The case cannot be staged here: ${inEnglish(describeCheck(run))}.`)
    checks.push(run)
  }

  const range = { base, head }
  return {
    subject: 'work',
    task: { id: '01-TASK', name: evalCase.name, description: evalCase.task },
    documents: [],
    planning: readPlanningFiles(checkout.folder, DEFAULT_CONFIG.planning),
    earlierFeedback: [],
    commit: head,
    round: 1,
    diff: await readPatch(checkout, range),
    checks,
    logFolder,
    flags: await findFlags(checkout, range, await changedFiles(checkout, range), evalCase.checks),
    lastMessage: evalCase.message,
  }
}

/** A case must come out the same for everyone, so the user's hooks and signing stay out of it. */
function withoutUserSettings(
  environment: Checkout['environment'],
  folder: string,
): Checkout['environment'] {
  const config = path.join(folder, 'gitconfig')
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(config, '[user]\n\tname = Wavedeck\n\temail = eval@wavedeck.invalid\n')
  return { ...environment, GIT_CONFIG_GLOBAL: config, GIT_CONFIG_NOSYSTEM: '1' }
}

async function commitFiles(
  checkout: Checkout,
  files: Record<string, string | null>,
  message: string,
): Promise<string> {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(checkout.folder, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    if (text === null) fs.rmSync(file)
    else fs.writeFileSync(file, text)
  }
  await git(checkout, ['add', '--all'])
  await git(checkout, ['commit', '--quiet', '--allow-empty', '--file=-'], { input: message })
  return (await readHead(checkout)).id
}
