import { once } from 'node:events'
import net from 'node:net'
import type { Disposable } from './lifecycle'

export const LOOPBACK = '127.0.0.1'

/** Listens on this machine only, and gives the port. */
export async function listenOnLoopback(server: net.Server, port = 0): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening')
  const address = server.address()
  if (address === null || typeof address === 'string') throw new Error('The server has no port.')
  return address.port
}

/** Ports that were handed out. Until something listens on one, the system could offer it again. */
const reserved = new Set<number>()

/** A free port, which this process gives to nobody else until it is disposed. */
export async function reservePort(): Promise<Disposable & { port: number }> {
  let port = await findFreePort()
  while (reserved.has(port)) port = await findFreePort()
  reserved.add(port)
  return { port, dispose: () => reserved.delete(port) }
}

export async function findFreePort(): Promise<number> {
  const server = net.createServer()
  const port = await listenOnLoopback(server)
  await once(server.close(), 'close')
  return port
}
