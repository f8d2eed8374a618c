import { CliCommand } from '../../cli-command'

export default new CliCommand()
  .summary('run an MCP server for your own assistant')
  .description(
    'run an MCP server on stdio, which gives your own assistant the changes, tasks and inbox',
  )
  .examples({ mcp: "the command for your assistant's MCP settings" })
  .argument('[folder]', 'the repository (default: the one you are in)')
  .action(async (folder) => (await import('../../../mcp/server')).serveMcp(folder))
