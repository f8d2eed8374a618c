// Runs inside OpenCode. `shell` starts a command in the sandbox, and `settings` are paths in the worktree.
import fs from 'node:fs'
import path from 'node:path'

const EDITORS = ['edit', 'write', 'apply_patch']
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Delete File|Move to):([^\n]*)/gm

const exists = (file) => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined

/** Throws for a link that leads nowhere, since a write would create its target. */
function realPath(file) {
  if (exists(file)) return fs.realpathSync(file)
  return path.join(realPath(path.dirname(file)), path.basename(file))
}

export const WavedeckSandbox = async (_input, { agent, shell, worktree, settings }) => {
  const root = fs.realpathSync(worktree)
  const placeholders = []
  let config
  process.on('exit', () => placeholders.forEach((file) => fs.rmSync(file, { force: true })))

  function beforeCommand() {
    // OpenCode would fall back on the real shell.
    if (config.shell !== shell || !exists(shell)) throw new Error('The sandbox is not in place.')
    if (process.platform !== 'linux') return
    // There, only what exists can be kept read-only.
    for (const file of settings.map((name) => path.join(root, name))) {
      if (exists(file)) continue
      fs.writeFileSync(file, '', { mode: 0o444, flag: 'wx' })
      placeholders.push(file)
    }
  }

  // OpenCode's own rules go by a path's text, and a command can make a link to anywhere.
  function beforeEdit({ filePath, patchText = '' }) {
    const patched = [...patchText.matchAll(PATCHED_FILE)].map(([, name]) => name.trim())
    for (const name of filePath ? [filePath, ...patched] : patched) {
      const climbs = name.split('/').includes('..')
      const [top] = path.relative(root, realPath(path.resolve(root, name))).split(path.sep)
      if (climbs || ['..', '.git', ...settings].includes(top.toLowerCase()))
        throw new Error(`The sandbox has a rule which prevents an edit of ${name}.`)
    }
  }

  return {
    config(loaded) {
      config = loaded
      config.shell = shell
      // What remains are the user's own rules.
      const { bash } = config.agent[agent].permission
      if (bash) delete bash['*']
    },
    'tool.execute.before'({ tool }, { args }) {
      if (tool === 'bash') beforeCommand()
      else if (EDITORS.includes(tool)) beforeEdit(args)
    },
  }
}
