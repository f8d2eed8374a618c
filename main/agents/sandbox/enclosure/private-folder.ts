import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../../../system/files'
import { setLink } from './linked-home'
import type { Login } from './login-copies'

/** The names under which agents keep settings, instructions and code that they load. */
const SETTINGS = new RegExp(
  [
    'config|settings|mcp|hook|permission|polic|trust|plugin|extension',
    String.raw`^(bin|pkg|npm|git|vendor|node_modules|package\.json|steering)$`,
    '^(agent|command|droid|model|power|prompt|recipe|rule|schedule|script|skill|tool|version|workflow)s?$',
    String.raw`(^\.env|\.(md|sh|[cm]?js|ts|py))$`,
  ].join('|'),
  'i',
)
const LOGIN = /auth|credential|secret|token(?!iz)|login/i
/** The history and the locks of the user's own runs. */
const LEFT_OUT = /\.(db|sqlite\d?|jsonl|lock|log|pid|tmp)(-\w+)?$/
/** A larger file is a program or a catalogue, and is only read. */
const MAX_COPY_BYTES = 1 << 20

export interface Contents {
  /** The user's own files and folders, which the private folder links to. */
  linked: string[]
  logins: Login[]
}

/**
 * Makes `own` look like the folder `users` to the program that keeps its state there. Settings are linked, other small
 * files are copied once, and other folders are left out. Logins are only listed. `named` are known to be logins.
 */
export function fillPrivateFolder(own: string, users: string, named: string[] = []): Contents {
  const contents: Contents = { linked: [], logins: [] }
  const fill = (relative: string, holdsLogins: boolean) => {
    makeRealFolder(path.join(own, relative))
    for (const name of unlessMissing(() => fs.readdirSync(path.join(users, relative))) ?? []) {
      const entry = path.join(relative, name)
      const [from, to] = [path.join(users, entry), path.join(own, entry)]
      const stat = fs.statSync(from, { throwIfNoEntry: false })
      if (!stat?.isFile() && !stat?.isDirectory()) continue
      if (LEFT_OUT.test(name) && !named.includes(entry)) continue
      const isLogin =
        holdsLogins || named.includes(entry) || (LOGIN.test(name) && !SETTINGS.test(name))
      const leadsToLogin = named.some((login) => login.startsWith(`${entry}/`))

      if (stat.isDirectory() && (isLogin || leadsToLogin)) fill(entry, isLogin)
      else if (isLogin) contents.logins.push({ users: from, own: to, folder: own })
      else if (SETTINGS.test(name) || (stat.isFile() && stat.size > MAX_COPY_BYTES)) {
        contents.linked.push(from)
        setLink(from, to)
      } else if (stat.isFile() && !entryAt(to))
        fs.copyFileSync(from, to, fs.constants.COPYFILE_EXCL)
    }
  }
  fill('', false)
  return contents
}

function entryAt(file: string): fs.Stats | undefined {
  return fs.lstatSync(file, { throwIfNoEntry: false })
}

/** The agent may have left a link in its place, and nothing is written through one. */
function makeRealFolder(folder: string): void {
  if (!entryAt(folder)?.isDirectory()) fs.rmSync(folder, { force: true })
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
}
