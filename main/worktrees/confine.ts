import fs from 'node:fs'
import path from 'node:path'
import sitecustomize from '../../resources/python/sitecustomize.py?raw'
import type { Environment } from '../system/environment'
import { isInside, unlessMissing, writeFileAtomic } from '../system/files'
import type { ProjectStore } from '../system/project-store'
import { escapeRegExp } from '../system/text'

/** What marks the folder of a virtual or a conda environment. */
const PYTHON_ENVIRONMENT = ['pyvenv.cfg', 'conda-meta']

/**
 * An environment in which every path into the user's checkout leads into `folder`, so that what runs
 * there uses that folder's code. A Python environment that only the user's checkout has stays in use,
 * with its editable installs redirected.
 */
export function confined(
  environment: Environment,
  store: ProjectStore,
  folder: string,
): Environment {
  const { root } = store
  // In a repository of dotfiles, these paths are the user's tools and settings.
  if (environment.HOME && isInside(root, environment.HOME)) return environment

  const staysWithUser = (rest: string) => {
    const names = rest.split(/[\\/]/)
    const parents = names.map((_name, index) => names.slice(0, index + 1).join(path.sep))
    const isEnvironment = (base: string, parent: string) =>
      PYTHON_ENVIRONMENT.some((name) => fs.existsSync(path.join(base, parent, name)))
    return (
      isInside(store.folder, root + rest) ||
      parents.some((parent) => isEnvironment(root, parent) && !isEnvironment(folder, parent))
    )
  }
  const mention = new RegExp(
    `(?<![\\w.-])${escapeRegExp(root)}([\\\\/][^\\s:;"']*|(?=$|[:;"']))`,
    'g',
  )
  const move = (value: string) =>
    value.replace(mention, (whole, rest: string) => (staysWithUser(rest) ? whole : folder + rest))

  const moved = Object.fromEntries(
    Object.entries(environment).map(([name, value]) => [name, move(value)]),
  )
  const shim = pythonShim(store)
  const others = moved.PYTHONPATH?.split(path.delimiter).filter((entry) => entry !== shim) ?? []
  return {
    ...moved,
    PYTHONPATH: [shim, ...others].join(path.delimiter),
    WAVEDECK_PROJECT: root,
    WAVEDECK_WORKTREE: folder,
  }
}

function pythonShim(store: ProjectStore): string {
  const file = path.join(store.file('python'), 'sitecustomize.py')
  if (unlessMissing(() => fs.readFileSync(file, 'utf8')) !== sitecustomize)
    writeFileAtomic(file, sitecustomize, { durable: false })
  return path.dirname(file)
}
