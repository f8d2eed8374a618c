import { spawn } from 'node:child_process'
import type { TerminalView } from '#contract/project'
import { userEnvironment } from '../../../../system/environment'
import { CliCommand } from '../../cli-command'
import { findAgent } from '../../find-target'
import { whenAborted } from '../../lifetime'
import { AGENT_HELP } from '../../options'
import { EXIT, print, printToStderr } from '../../output'
import { followProject } from '../../session'

export default new CliCommand()
  .summary("run the dev server in an agent's worktree")
  .description("run worktree.run in an agent's worktree, and print its address")
  .examples({ 'dev fix-login --open': 'try its work in your browser' })
  .argument('<agent>', AGENT_HELP)
  .option('--open', 'open the address in the browser')
  .action(async (id, options) => {
    const project = await followProject()
    const place = findAgent(project.root, id)
    const isServer = (terminal: TerminalView) =>
      terminal.kind === 'server' &&
      terminal.change === place.change &&
      terminal.task === place.task &&
      terminal.live
    const isServing = () => project.state().project.terminals.some(isServer)
    const wasServing = isServing()
    const { terminal, url } = await project.ask('task.serve', place)
    print(url)
    if (options.open) openInBrowser(url)
    if (wasServing) return

    printToStderr('Ctrl+C ends the server.')
    const stopped = new AbortController()
    project.onDidChange(() => isServing() || stopped.abort())
    await whenAborted(AbortSignal.any([stopped.signal, project.ending.signal]))
    await project.ask('terminal.close', { terminal })
    if (!project.ending.signal.aborted) process.exitCode = EXIT.failed
  })

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' }

function openInBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], {
    env: userEnvironment(),
    stdio: 'ignore',
    detached: true,
  })
    .on('error', () => printToStderr('No browser could be opened.'))
    .unref()
}
