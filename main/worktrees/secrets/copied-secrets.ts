import fs from 'node:fs'
import path from 'node:path'
import { secretsOf, type Secret } from '../../system/logs/secrets'
import { DEPENDENCY_FOLDERS } from '../setup'

/** Larger files, and folders of dependencies, hold data and not settings. */
const MAX_BYTES = 256 * 1024
const MAX_FILES = 200
/** `NAME=value`, `name: value` and `"name": "value"`, as in `.env`, INI, TOML, YAML and JSON. */
const SETTING =
  /([\w.-]{1,100})["']?[ \t]*[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s#"'{[][^\s#]*))/g
/** A line that is only a long run of key characters, as in a token's file or a key in PEM. */
const BARE_KEY = /^[\w+/=-]{32,}$/gm

/** The secrets in the files that are copied into worktrees. */
export function secretsInFiles(root: string, entries: string[]): Secret[] {
  const pending = [...entries]
  const secrets: Secret[] = []
  for (
    let count = 0, entry;
    count < MAX_FILES + entries.length && (entry = pending.shift());
    count++
  ) {
    const file = path.join(root, entry)
    const stat = fs.statSync(file, { throwIfNoEntry: false })
    if (stat?.isDirectory() && !DEPENDENCY_FOLDERS.includes(path.basename(file)))
      for (const name of fs.readdirSync(file)) pending.push(`${entry}/${name}`)
    if (stat?.isFile() && stat.size <= MAX_BYTES)
      secrets.push(...secretsInText(entry, fs.readFileSync(file, 'utf8')))
  }
  return secrets
}

function secretsInText(file: string, text: string): Secret[] {
  const settings = [...text.matchAll(SETTING)].flatMap(([, name = '', ...values]) =>
    secretsOf({
      [name.replace(/([a-z])([A-Z])|[.-]/g, '$1_$2')]:
        values.find((value) => value !== undefined) ?? '',
    }),
  )
  const keys = (text.replaceAll('\r', '').match(BARE_KEY) ?? []).filter((line) => /\d/.test(line))
  return [...settings, ...keys.map((value) => ({ name: path.basename(file), value }))]
}
