import { findProject } from '../../../../engine/find-project'
import type { CliCommand } from '../../cli-command'
import { wholeNumber } from '../../options'
import { EXIT, print, printToStderr, printJson } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('offer the window to a browser')
    .description('offer the window to a browser on this machine')
    .argument('[folder]', 'the repository to open (default: the one you are in)')
    .option('-p, --port <port>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 0)
    .json()
    .examples({
      serve: 'print an address to open',
      'serve -p 4000': 'on a port that `ssh -L` forwards',
    })
    .runs(serve)
}

export interface ServeOptions {
  port: number
  json?: boolean
}

async function serve(folder: string | undefined, options: ServeOptions): Promise<number> {
  // Outside a repository, and with no folder named, the welcome screen is what is wanted.
  const project = folder
    ? await findProject(folder)
    : await findProject(process.cwd()).catch(() => undefined)
  return serveUntilInterrupted({ project, demo: false }, options)
}

export async function serveUntilInterrupted(
  show: { project?: string; demo: boolean },
  { port, json }: ServeOptions,
): Promise<number> {
  const { startWebServer } = await import('../../../web/server')
  const server = await startWebServer(port)
  const interrupted = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve))
  try {
    if (show.demo) await server.workspace.openDemo()
    else if (show.project) await server.workspace.open(show.project)
    if (json) printJson({ url: server.url })
    else print(server.url)
    printToStderr(
      'Open this address in a browser. It gives a shell on this machine, so keep it to yourself.',
    )
    printToStderr('Ctrl+C ends the server, and leaves your agents running.')
    await interrupted
    return EXIT.done
  } finally {
    await server.close()
  }
}
