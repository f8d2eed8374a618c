import { CliCommand } from '../../cli-command'

export default new CliCommand()
  .summary('offer the project to your own assistant')
  .description('offer the changes, tasks and inbox to your own assistant, over stdio')
  .examples({ mcp: "the command for your assistant's MCP settings" })
  .argument('[folder]', 'the repository (default: the one you are in)')
  .action(async (folder) => (await import('../../../mcp/server')).serveMcp(folder))
