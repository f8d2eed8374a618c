import { StringDecoder } from 'node:string_decoder'
import { inEnglish } from '#contract/messages/render'
import { badInput } from '../../../../system/problem'
import { isUnderWay } from '../../../task-rules'
import { listAgents, taskAt } from '../../printing/agent-list'
import { CliCommand } from '../../cli-command'
import { listDrafts } from '../../printing/draft-list'
import { findAgent, findTarget, idOf, type Place } from '../../find-target'
import { whenAborted } from '../../lifetime'
import { AGENT_HELP } from '../../options'
import { CLEAR_SCREEN, printToStderr } from '../../output'
import { followProject, type LiveProject } from '../../session'

export default new CliCommand()
  .summary("use an agent's terminal")
  .description("use an agent's terminal, until you press Ctrl+]")
  .examples({
    'attach fix-login': 'a spawned agent',
    'attach add-tags/01-STORE': "a planned task's agent",
    'attach add-tags': 'the agent that drafts for a change',
  })
  .argument('[agent]', `${AGENT_HELP} (default: the only one under way)`)
  .option('-a, --agent <agent>', 'the same as the argument')
  .action(async (id, options) => {
    if (!process.stdin.isTTY || !process.stdout.isTTY)
      throw badInput({
        message: 'Attaching needs a terminal.',
        remedy: 'To read what an agent does, use `wavedeck logs -f`.',
      })
    const project = await followProject()
    const named = id ?? options.agent
    const place = named === undefined ? soleAgent(project) : namedAgent(project, named)
    const terminal = await terminalOf(project, place)
    process.stdin.setRawMode(true)
    try {
      await relay(project, place, terminal)
    } finally {
      process.stdin.setRawMode(false).pause()
      process.stdout.write(`${RESET_MODES}\x1b[${process.stdout.rows}H\r\n`)
    }
    const status = statusAt(project, place)
    const how = status ? `: ${inEnglish(status.reason.text)}` : '.'
    printToStderr(`Detached from ${nameOf(place)}${how}`)
  })

/** With no task, it is the agent that drafts for the change. */
type Target = Place | { change: string; task: null }

/** Ctrl+], plain and as the two extended keyboard protocols send it. */
const DETACH_KEYS = ['\x1d', '\x1b[93;5u', '\x1b[27;5;93~']
/** The engine answers the program's queries, so the same answers from this terminal would be typed twice. */
// eslint-disable-next-line no-control-regex
const TERMINAL_REPLY = /\x1b\[[?>][\d;]*(c|u|\$y)|\x1b\[\??\d+;\d+(;\d+)?R|\x1b\[0n|\x1bP.*?\x1b\\/g
const RESET_MODES = '\x1b[?1049l\x1b[?1000;1002;1003;1004;1006;2004l\x1b[<u\x1b[>4m\x1b[!p'

/** Relays keys and output until the user detaches, or a running agent ends. */
async function relay(project: LiveProject, place: Target, terminal: string): Promise<void> {
  const { ask, ending: detached } = project
  const send = (request: Promise<unknown>) => void request.catch(() => detached.abort())
  const resize = () => {
    const [cols, rows] = process.stdout.getWindowSize()
    if (cols >= 2 && rows >= 1)
      send(
        ask('terminal.resize', { terminal, cols: Math.min(cols, 1000), rows: Math.min(rows, 500) }),
      )
  }

  const output = project.onEvent((event) => {
    if (event.type !== 'terminal.snapshot' && event.type !== 'terminal.data') return
    const before = event.type === 'terminal.snapshot' ? RESET_MODES + CLEAR_SCREEN : ''
    process.stdout.write(before + event.data, () =>
      send(ask('terminal.ack', { terminal, offset: event.offset })),
    )
  })
  let wasUnderWay = false
  const detachIfEnded = () => {
    const status = statusAt(project, place)
    const isNow = status !== undefined && isUnderWay(status)
    if (wasUnderWay && !isNow) detached.abort()
    wasUnderWay = isNow
  }
  detachIfEnded()
  project.onDidChange(detachIfEnded)

  const decoder = new StringDecoder('utf8')
  const type = (bytes: Buffer) => {
    const keys = decoder.write(bytes).replace(TERMINAL_REPLY, '')
    const detachKey = DETACH_KEYS.find((key) => keys.includes(key))
    const data = detachKey ? keys.slice(0, keys.indexOf(detachKey)) : keys
    if (data) send(ask('terminal.input', { terminal, data }))
    // If the agent is not running, Ctrl+C has nothing to interrupt, so it detaches.
    if (detachKey || (!wasUnderWay && keys === '\x03')) detached.abort()
  }
  process.stdin.on('data', type)
  process.stdout.on('resize', resize)
  resize()
  send(ask('terminal.attach', { terminal }))
  await whenAborted(detached.signal)
  output.dispose()
  process.stdin.off('data', type)
  process.stdout.off('resize', resize)
}

function nameOf(target: Target): string {
  return target.task === null ? target.change : idOf(target)
}

function draftOf(project: LiveProject, change: string) {
  return listDrafts(project.state()).find((each) => each.change === change)?.draft
}

function statusAt(project: LiveProject, target: Target) {
  return target.task === null ? draftOf(project, target.change) : taskAt(project.state(), target)
}

async function terminalOf(project: LiveProject, target: Target): Promise<string> {
  if (target.task !== null) return (await project.ask('task.terminal', target)).terminal
  const { change } = target
  const { designer } = draftOf(project, change) ?? {}
  const own = project
    .state()
    .project.terminals.filter((each) => each.kind === 'draft' && each.change === change)
  const terminal =
    own.find((each) => each.live && each.designer === designer) ??
    own.find(({ live }) => live) ??
    own.at(-1)
  if (terminal) return terminal.id
  throw badInput({
    message: `No agent is drafting for ${change}.`,
    remedy: `To attach to one of its tasks, name it as ${change}/<task>.`,
  })
}

function namedAgent(project: LiveProject, name: string): Target {
  const { change, task } = findTarget(project.root, name)
  return task === null && draftOf(project, change)
    ? { change, task }
    : findAgent(project.root, name)
}

function soleAgent(project: LiveProject): Target {
  const views = project.state()
  const running = [
    ...listAgents(views).map(({ place }) => place),
    ...listDrafts(views).map(({ change }) => ({ change, task: null })),
  ].filter((target) => {
    const status = statusAt(project, target)
    return status !== undefined && isUnderWay(status)
  })
  const [first] = running
  if (first && running.length === 1) return first
  if (!first)
    throw badInput({
      message: 'No agent is under way.',
      remedy: 'Name one from `wavedeck status` to see what it last showed.',
    })
  throw badInput({
    message: 'Several agents are under way.',
    remedy: `Name one of these: ${running.map(nameOf).join(', ')}.`,
  })
}
