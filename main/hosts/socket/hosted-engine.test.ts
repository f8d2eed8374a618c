import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { Election } from '../../engine/election'
import { ProjectStore } from '../../system/project-store'
import { scratchFolder } from '../../system/testing/scratch'
import { hostEngine } from './hosted-engine'
import { HELLO, writeLine } from './protocol'
import { SocketConnection } from './socket-connection'

const CALLER = { environment: {}, needsConsent: false }

async function host(store = new ProjectStore(scratchFolder(), scratchFolder())) {
  const hosted = await hostEngine(store)
  onTestFinished(() => hosted?.close())
  return { store, hosted, address: new Election(store).current().address }
}

test('a project has one engine at a time, on a socket that is private to the user', async () => {
  const { store, hosted, address } = await host()
  expect(fs.statSync(address).mode & 0o777).toBe(0o600)
  expect((await host(store)).hosted).toBeUndefined()
  await hosted.close()
  expect((await host(store)).hosted).toBeDefined()
})

test('a client that greets an engine which has ended is turned away', async () => {
  const { hosted, address } = await host()
  const late = net.connect(address)
  await once(late, 'connect')
  // Connections are accepted in order, so the late one is in once this has been answered.
  const other = await SocketConnection.open(address)
  await other.call(HELLO, CALLER)
  other.dispose()

  await hosted.close()
  writeLine(late, { jsonrpc: '2.0', id: 0, method: HELLO, params: CALLER })
  expect(await text(late.end())).toBe('')
})

test('a request that is waiting when the socket closes is answered with the cause', async () => {
  const connection = await SocketConnection.open((await host()).address)
  // The engine drops a client that has not said hello.
  expect(await connection.call('project.get', {})).toMatchObject({
    ok: false,
    problems: [{ code: 'internal' }],
  })
})
