import { once } from 'node:events'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { findProject } from '../../engine/find-project'
import { createMcpServer } from './server'

export async function serveMcp(folder: string | undefined): Promise<void> {
  const project = await findProject(folder ?? process.cwd())
  const server = createMcpServer(project)
  await server.connect(new StdioServerTransport())
  await once(process.stdin, 'end')
}
