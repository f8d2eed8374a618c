import type { CliCommand } from '../../cli-command'

export function declare(command: CliCommand): void {
  command
    .summary('offer the project to your own assistant')
    .description('offer the changes, tasks and inbox to your own assistant, over stdio')
    .argument('[folder]', 'the repository (default: the one you are in)')
    .examples({
      mcp: "the command for your assistant's MCP settings",
    })
    .runs(async (folder: string | undefined) =>
      (await import('../../../mcp/stdio')).serveMcp(folder),
    )
}
