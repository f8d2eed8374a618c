import { spawn } from 'node:child_process'
import type { TerminalView } from '#contract/project'
import { userEnvironment } from '../../../../system/environment'
import type { CliCommand } from '../../cli-command'
import { findAgent } from '../../find-target'
import { followProject, whenAborted } from '../../live-project'
import { AGENT_HELP } from '../../options'
import { EXIT, print, printToStderr } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('run the dev server in its worktree')
    .description("run worktree.run in an agent's worktree, and print its address")
    .argument('<agent>', AGENT_HELP)
    .option('--open', 'open the address in the browser')
    .examples({
      'dev fix-login --open': 'try its work in your browser',
    })
    .runs(dev)
}

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' }

function dev(id: string, options: { open?: boolean }): Promise<number> {
  return followProject(async (project) => {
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
    if (wasServing) return EXIT.done

    printToStderr('Ctrl+C ends the server.')
    const stopped = new AbortController()
    project.onDidChange(() => isServing() || stopped.abort())
    await whenAborted(AbortSignal.any([stopped.signal, project.ended]))
    await project.ask('terminal.close', { terminal })
    return stopped.signal.aborted && !project.ended.aborted ? EXIT.failed : EXIT.done
  })
}

function openInBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], {
    env: userEnvironment(),
    stdio: 'ignore',
    detached: true,
  })
    .on('error', () => printToStderr('No browser could be opened.'))
    .unref()
}
