// Loaded into an engine through NODE_OPTIONS. It numbers the engine's durable steps, and kills it at one.
const childProcess = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')

const WRITING_COMMANDS = [
  'add',
  'checkout',
  'clean',
  'commit',
  'commit-tree',
  'merge',
  'reset',
  'rm',
  'update-ref',
  'worktree',
]
/** A backup, a scrollback and compiled code are copies, and a temporary file is not yet anything. */
const NOT_DURABLE = /\.(bak|ansi|tmp|sock)$|\/code-cache\//

const sandbox = path.dirname(process.env.WAVEDECK_HOME)
const orderFile = path.join(sandbox, 'kill-order.json')

if (process.argv[1]?.endsWith('engine.js') && fs.existsSync(orderFile)) {
  const { atStep, log } = JSON.parse(fs.readFileSync(orderFile, 'utf8'))
  // The next engine must be left to recover.
  fs.rmSync(orderFile)
  fs.writeFileSync(log, `${process.pid}\n`)

  let count = 0
  const step = (what) => {
    fs.appendFileSync(log, `${what}\n`)
    if (++count === atStep) process.kill(process.pid, 'SIGKILL')
  }

  for (const [name, position] of [
    ['renameSync', 1],
    ['linkSync', 1],
    ['rmSync', 0],
  ]) {
    const original = fs[name]
    fs[name] = (...args) => {
      const file = String(args[position])
      const isStep =
        file.startsWith(sandbox) &&
        !NOT_DURABLE.test(file) &&
        !file.startsWith(process.env.TMPDIR) &&
        (name !== 'rmSync' || fs.existsSync(file))
      // A worktree is renamed to a temporary name in order to be deleted.
      const isRemoval = name === 'renameSync' && file.endsWith('.tmp')
      if (isStep || isRemoval) step(`before ${name} ${path.basename(file)}`)
      return original(...args)
    }
  }

  const countGitStep = (args) => {
    const command = args.find((word) => WRITING_COMMANDS.includes(word))
    if (command) step(`during ${command}`)
  }
  const { spawn } = childProcess
  childProcess.spawn = (program, args, options) => {
    const child = spawn(program, args, options)
    if (program === 'git') countGitStep(args)
    else if (!program.endsWith('systemd-inhibit')) step(`during ${path.basename(program)}`)
    return child
  }
}
