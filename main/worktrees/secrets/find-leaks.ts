import { listAdditions, type Addition } from '../../git/added-text'
import { gitSucceeds, type Checkout } from '../../git/core'
import type { Config } from '../../specs/config/model'
import { secretsOf, type Secret } from '../../system/logs/secrets'
import { pathMatcher } from '../../system/path-patterns'
import { filesToCopy } from '../copied-files'
import { secretsInFiles } from './copied-secrets'
import { findKeyShapes } from './key-shapes'

/** A word such as `postgres` or `development` would be found in honest code. */
const ORDINARY_WORD = /^[a-z]{1,15}$/i

/** A secret in a commit. Its value is never kept. */
export interface Leak {
  commit: string
  file: string
  /** Its variable, or its kind of key. */
  name: string
}

/**
 * The secrets that any commit of some work adds, even if a later one removes them: values of the copied
 * files and of the environment, and keys of a known shape. `others` are commits whose history is not the work's.
 */
export async function findLeaks(
  repository: Checkout,
  { base, head, others = [] }: { base: string; head: string; others?: string[] },
  config: Config,
): Promise<Leak[]> {
  return leaksIn(
    repository,
    base,
    listAdditions(repository, [head, '--not', base, ...others]),
    config,
  )
}

/** The same, for a caller that is reading what the work adds anyway. */
export async function leaksIn(
  repository: Checkout,
  base: string,
  reading: Promise<Addition[]>,
  config: Config,
): Promise<Leak[]> {
  const isAllowed = pathMatcher(config.gate.allowSecrets)
  const [additions, known] = await Promise.all([reading, knownSecrets(repository, config)])
  const texts = additions.filter(({ file }) => !isAllowed(file))

  const encoded = known.flatMap(({ name, value }) =>
    formsOf(value).map((form) => ({ name, value: form })),
  )

  const leaks: Leak[] = []
  for (const { commit, file, text } of texts) {
    const names = (await findKeyShapes(file, text)).map(({ name }) => name)
    // Base64 is often wrapped.
    const joined = text.replace(/\n\s*/g, '')
    for (const secret of encoded)
      if (joined.includes(secret.value) && !(await isCommitted(repository, base, secret)))
        names.push(secret.name)
    leaks.push(...[...new Set(names)].map((name) => ({ commit, file, name })))
  }
  return leaks
}

export async function knownSecrets(repository: Checkout, config: Config): Promise<Secret[]> {
  return [
    ...secretsOf(repository.environment),
    ...secretsInFiles(repository.folder, await filesToCopy(repository, config)),
  ].filter(
    ({ name, value }) => !ORDINARY_WORD.test(value) && !config.gate.allowSecrets.includes(name),
  )
}

/** A value as it is, in a URL, in JSON, and in Base64 at each of the three offsets that it can have in a longer text. */
function formsOf(value: string): string[] {
  const inBase64 = [0, 1, 2].map((offset) =>
    Buffer.from(' '.repeat(offset) + value)
      .toString('base64')
      // The first and last letters also hold bits of the value's neighbours.
      .slice(offset === 0 ? 0 : offset + 1)
      .replace(/.=+$/, ''),
  )
  return [
    ...new Set([value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1), ...inBase64]),
  ]
}

/** A value that the project has already, as in `.env.example`, is no secret. It goes by stdin, since arguments can be seen. */
function isCommitted(repository: Checkout, commit: string, { value }: Secret): Promise<boolean> {
  return gitSucceeds(repository, ['grep', '--quiet', '--fixed-strings', '-f', '-', commit, '--'], {
    input: `${value}\n`,
    accept: [1],
  })
}
