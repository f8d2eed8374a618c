import fs from 'node:fs'
import { msg } from '#contract/message'
import { JobQueue } from '../system/async'
import { refusal, type ProblemError } from '../system/problem'
import { oneLine, plainText } from '../system/text'
import { subjectOf } from './commit-log'
import { git, gitLine, gitPath, outputOf, type Checkout } from './core'

const OUTPUT_SHOWN = 500

/** A working tree has one file for the message, so its hooks are asked about one at a time. */
const queues = new Map<string, JobQueue>()

/** Puts a message to the user's hooks as `git commit` would. They may edit it, as to add a `Change-Id`. */
async function tryMessage(
  checkout: Checkout,
  message: string,
  isPrepared: boolean,
): Promise<{ accepted: string } | { refused: string }> {
  // A bare `commitlint --edit` reads this file, whichever one it is given.
  const file = await gitPath(checkout, 'COMMIT_EDITMSG')
  const queue = queues.get(file) ?? new JobQueue()
  queues.set(file, queue)
  return queue.run(async () => {
    const before = fs.existsSync(file) ? fs.readFileSync(file) : undefined
    fs.writeFileSync(file, `${message}\n`)
    try {
      const prepare = isPrepared ? [] : [['prepare-commit-msg', '--', file, 'message']]
      for (const hook of [...prepare, ['commit-msg', '--', file]]) {
        const run = ['hook', 'run', '--ignore-missing', ...hook]
        const result = await git(checkout, run, { accept: 'any' })
        if (result.exitCode !== 0) return { refused: outputOf(result) }
      }
      const edited = fs.readFileSync(file, 'utf8')
      const isSame = edited.trim() === message
      return {
        accepted: isSame ? message : await gitLine(checkout, ['stripspace'], { input: edited }),
      }
    } finally {
      if (before) fs.writeFileSync(file, before)
      else fs.rmSync(file, { force: true })
    }
  })
}

/**
 * The first of these messages that the user's hooks accept, and what they made of it. `prepared` are messages of
 * earlier commits: a hook that puts a ticket's number in front must not do that twice.
 */
export async function firstAccepted(
  checkout: Checkout,
  messages: string[],
  prepared: string[] = [],
): Promise<{ offered: string; accepted: string }> {
  let first: ProblemError | undefined
  for (const offered of new Set(messages)) {
    const answer = await tryMessage(
      checkout,
      offered,
      prepared.some((message) => subjectOf(message) === subjectOf(offered)),
    )
    if ('accepted' in answer) return { offered, ...answer }
    first ??= refusal(
      msg('commit.messageRefused', {
        subject: oneLine(subjectOf(offered), 120),
        output: plainText(answer.refused).slice(-OUTPUT_SHOWN),
      }),
      msg('commit.messageRefused.remedy'),
    )
  }
  throw first ?? new Error('There was no commit message to try.')
}
