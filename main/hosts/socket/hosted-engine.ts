import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { Election } from '../../engine/election'
import { Engine } from '../../engine/engine'
import type { ProjectStore } from '../../system/project-store'
import { reserveAddress } from './address'
import { serveClient } from './serve-client'

/** An engine in this process, which other processes reach through its socket. */
export interface HostedEngine {
  engine: Engine
  close(): Promise<void>
}

/** Becomes the project's engine. Undefined if another process already is. */
export async function hostEngine(store: ProjectStore): Promise<HostedEngine | undefined> {
  store.create()
  const election = new Election(store)
  const reserved = reserveAddress(store)
  const server = net.createServer()
  await once(server.listen(reserved.address), 'listening')
  const stopListening = () => {
    server.close()
    reserved.dispose()
  }

  let engine: Engine
  try {
    if (process.platform !== 'win32') fs.chmodSync(reserved.address, 0o600)
    if (!election.claim(reserved.address)) return void stopListening()
    engine = new Engine(store)
  } catch (error) {
    stopListening()
    election.resign()
    throw error
  }
  server.on('connection', (socket) => serveClient(engine, socket))

  let closing: Promise<void> | undefined
  const close = async () => {
    stopListening()
    await engine.dispose()
    election.resign()
  }
  return { engine, close: () => (closing ??= close()) }
}
