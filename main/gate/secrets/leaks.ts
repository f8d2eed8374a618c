import { msg, type Message } from '#contract/message'
import { MESSAGE_FILE } from '../../git/added-text'
import type { Checkout } from '../../git/core'
import type { Config } from '../../specs/config/model'
import type { Secret } from '../../system/logs/secrets'
import { refusal } from '../../system/problem'
import { someOf } from '../../system/text'
import { findLeaks, knownSecrets, type Leak } from '../../worktrees/secrets/find-leaks'
import { findKeyShapes } from '../../worktrees/secrets/key-shapes'
import { bulleted, type Failure } from '../failures'

/**
 * Throws if those commits hold a secret. It is for commits that no gate has seen, such as edits
 * made by hand or by a check.
 */
export async function assertNoLeaks(
  repository: Checkout,
  range: { branch: string; base: string; head: string; others?: string[] },
  config: Config,
): Promise<void> {
  const leaks = await findLeaks(repository, range, config)
  if (leaks.length > 0)
    throw refusal(
      msg('secret.delivering', { branch: range.branch, what: describeLeaks(leaks) }),
      msg('secret.delivering.remedy'),
    )
}

/** Throws if a worktree's files, captured as `head`, hold a secret. Ask before a branch gets them. */
export async function assertFitToCommit(
  repository: Checkout,
  { folder, ...range }: { folder: string; base: string; head: string },
  config: Config,
): Promise<void> {
  const leaks = await findLeaks(repository, range, config)
  if (leaks.length > 0)
    throw refusal(
      msg('secret.uncommitted', { folder, what: describeLeaks(leaks) }),
      msg('secret.uncommitted.remedy'),
    )
}

/** For words that leave this machine, such as a commit's message or a pull request's description. */
export async function hideSecretsIn(
  repository: Checkout,
  config: Config,
  texts: string[],
): Promise<string[]> {
  if (texts.length === 0) return []
  const secrets = await secretsIn(repository, config, texts.join('\n'))
  return texts.map((text) => withoutSecrets(text, secrets))
}

export async function secretsIn(
  repository: Checkout,
  config: Config,
  text: string,
): Promise<Secret[]> {
  return [...(await knownSecrets(repository, config)), ...(await findKeyShapes(MESSAGE_FILE, text))]
    .filter(({ value }) => value !== '' && text.includes(value))
    .sort((a, b) => b.value.length - a.value.length)
}

export function withoutSecrets(text: string, secrets: Secret[]): string {
  return secrets.reduce(
    (sofar, { name, value }) => sofar.replaceAll(value, () => `[hidden ${name}]`),
    text,
  )
}

function describeLeaks(leaks: Leak[]): Message {
  const distinct = new Map(
    leaks.map(({ name, file }) => [`${name} ${file}`, msg('secret.in', { name, file })]),
  )
  return someOf([...distinct.values()], 3)
}

export function leaked(leaks: Leak[]): Failure {
  const files = [...new Set(leaks.map(({ file }) => file))]
  return {
    summary: msg('gate.secret', { what: describeLeaks(leaks) }),
    detail: `These files hold a secret (${[...new Set(leaks.map(({ name }) => name))].join(', ')}), so your work was left uncommitted. Delete them, or take the secret out and read it from the environment. If it is no secret, say so in a line that starts with \`Cannot do:\`, and the user can allow it.\n${bulleted(files)}`,
  }
}

export function unencrypted(files: string[]): Failure {
  return {
    summary: msg('gate.unencrypted', { files: someOf(files) }),
    detail: `These files must be stored encrypted, but git-crypt is locked here, so your work was left uncommitted. If the task needs them, say so in a line that starts with \`Cannot do:\`. Otherwise take those changes back.\n${bulleted(files)}`,
  }
}
