import { findProject } from '../../../../engine/find-project'
import { CliCommand, jsonOption } from '../../cli-command'
import { abortOnSignals, whenAborted } from '../../lifetime'
import { wholeNumber } from '../../options'
import { printToStderr, report } from '../../output'

export default new CliCommand()
  .summary('serve the window to a browser')
  .description('serve the window to a browser on this machine')
  .examples({
    serve: 'print an address to open',
    'serve -p 4000': 'on a port that `ssh -L` forwards',
  })
  .argument('[folder]', 'the repository to open (default: the one you are in)')
  .option('-p, --port <port>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 0)
  .addOption(jsonOption)
  .action(async (folder, options) => {
    // Outside a repository, and with no folder named, the welcome screen is what is wanted.
    const project = folder
      ? await findProject(folder)
      : await findProject(process.cwd()).catch(() => undefined)
    return serveUntilInterrupted({ project, demo: false }, options)
  })

export async function serveUntilInterrupted(
  show: { project?: string; demo: boolean },
  { port, json }: { port: number; json?: boolean },
): Promise<void> {
  const { startWebServer } = await import('../../../web/server')
  const server = await startWebServer(port)
  const { signal } = abortOnSignals()
  try {
    if (show.demo) await server.workspace.openDemo()
    else if (show.project) await server.workspace.open(show.project)
    report({ json }, { url: server.url }, server.url)
    printToStderr(
      'Open this address in a browser. It gives a shell on this machine, so keep it to yourself.',
    )
    printToStderr('Ctrl+C ends the server, and leaves your agents running.')
    await whenAborted(signal)
  } finally {
    await server.close()
  }
}
