import { once } from 'node:events'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { findProject } from '../../engine/find-project'
import { withEngine } from '../cli/engine-session'
import { EXIT } from '../cli/output'
import { createMcpServer } from './server'

/** Each call attaches to the engine anew, so an assistant that stays open for days keeps no engine alive. */
export async function serveMcp(folder: string | undefined): Promise<number> {
  const project = await findProject(folder ?? process.cwd())
  const server = createMcpServer(project, (use) => withEngine(project, use, { needsConsent: true }))
  await server.connect(new StdioServerTransport())
  await once(process.stdin, 'end')
  return EXIT.done
}
