import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../../system/environment'
import { isInside, unlessMissing } from '../../../system/files'
import type { Disposable } from '../../../system/lifecycle'
import { homeOf } from '../boundary'
import type { Openings } from '../policy'
import { linkView, pathWithRealHome } from './linked-home'
import { LoginCopies } from './login-copies'
import { modelHosts } from './model-hosts'
import type { Needs } from './needs'
import { fillPrivateFolder } from './private-folder'

const XDG_FOLDERS = {
  '.config/': 'XDG_CONFIG_HOME',
  '.cache/': 'XDG_CACHE_HOME',
  '.local/share/': 'XDG_DATA_HOME',
  '.local/state/': 'XDG_STATE_HOME',
}

interface Place {
  users: string
  /** The variables by which the program finds the folder `users`, where they name one above it. */
  roots: Environment
}

/** What a program that runs in the sandbox as a whole gets beyond a command: its model, and private folders. */
export class Enclosure implements Disposable {
  private readonly logins = new LoginCopies()
  private readonly places: (Place & { own: string })[]
  private readonly roots: Environment
  private readonly views: string

  /** `folder` is the agent's own, and lasts as long as its conversation. */
  constructor(
    readonly needs: Needs,
    private readonly environment: Environment,
    folder: string,
  ) {
    this.views = path.join(folder, 'views')
    this.places = (needs.folders ?? []).map((name, index) => ({
      ...locate(name, environment, index === 0 ? needs.variable : undefined),
      own: path.join(folder, 'private', name),
    }))
    this.roots = Object.fromEntries(this.places.flatMap(({ roots }) => Object.entries(roots)))
  }

  /** Brings its folders up to date for a turn of `program`. `opened` are the folders that the user has allowed. */
  prepare(program: string, opened: string[]): Openings {
    const { needs, environment, places } = this
    const contents = places.map(({ own, users }) => fillPrivateFolder(own, users, needs.logins))
    const logins = contents.flatMap((each) => each.logins)
    this.logins.keep(logins)
    const logs = (needs.logs ?? []).map((name) => locate(name, environment).users)
    for (const folder of logs) fs.mkdirSync(folder, { recursive: true, mode: 0o700 })

    // An address in a file that the agent can write would let it open any host for its next start.
    const settings = [
      ...contents.flatMap(({ linked }) => linked),
      ...logins.map(({ users }) => users),
      ...this.readOnlyFolders.flatMap(entriesOf),
    ].filter((file) => !opened.some((folder) => isInside(folder, file)))
    return {
      hosts: [...new Set([...needs.hosts, ...modelHosts(program, environment, settings)])],
      writable: [...places.map(({ own }) => own), ...logs],
      ...this.redirect(opened),
    }
  }

  /** Whether `folder` holds, or lies in, one that the program loads from when the user starts it outside. */
  touchesSettings(folder: string): boolean {
    return [...this.places.map(({ users }) => users), ...this.readOnlyFolders].some(
      (each) => isInside(each, folder) || isInside(folder, each),
    )
  }

  /** The program's words, with the user's paths in place of those that it was shown. */
  withRealPaths(text: string): string {
    const pairs = [
      ...this.places.map(({ own, users }) => [own, users] as const),
      ...Object.entries(this.roots).map(([name, root]) => [this.viewOf(name), root] as const),
    ]
    return pairs.reduce((result, [shown, real]) => result.replaceAll(shown, () => real), text)
  }

  dispose(): void {
    this.logins.dispose()
  }

  private get readOnlyFolders(): string[] {
    const { settings } = this.needs
    return settings ? [locate(settings, this.environment).users] : []
  }

  private viewOf(variable: string): string {
    return path.join(this.views, variable)
  }

  /** Each of `roots` is replaced by a view of it, in which only the program's folders differ. */
  private redirect(opened: string[]): Pick<Openings, 'variables' | 'readable'> {
    const { places, roots, needs, views } = this
    const [first] = places
    const variables: Environment = first && needs.variable ? { [needs.variable]: first.own } : {}
    if (Object.keys(roots).length === 0) return { variables }
    const replaced = new Map(places.map(({ users, own }) => [users, own]))
    for (const [variable, root] of Object.entries(roots)) {
      variables[variable] = this.viewOf(variable)
      linkView(this.viewOf(variable), root, replaced, opened)
    }
    variables.PATH = pathWithRealHome(path.join(views, 'bin'), roots, this.environment)
    return { variables, readable: [views] }
  }
}

function locate(name: string, environment: Environment, ownVariable?: string): Place {
  const home = homeOf(environment)
  const usual = path.join(home, name)
  if (ownVariable) return { users: path.resolve(environment[ownVariable] || usual), roots: {} }
  for (const [start, variable] of Object.entries(XDG_FOLDERS)) {
    const root = name.startsWith(start) && environment[variable]
    if (!root) continue
    // The home folder is replaced too, since not every program heeds the variable.
    const users = path.resolve(root, name.slice(start.length))
    return { users, roots: { HOME: home, [variable]: path.resolve(root) } }
  }
  return { users: usual, roots: { HOME: home } }
}

function entriesOf(folder: string): string[] {
  return (unlessMissing(() => fs.readdirSync(folder)) ?? []).map((name) => path.join(folder, name))
}
