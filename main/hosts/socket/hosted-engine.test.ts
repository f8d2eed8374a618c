import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { ProjectStore } from '../../apply/project-store'
import { scratchFolder } from '../../system/testing/scratch'
import { Election } from '../../engine/election'
import { HELLO, PROTOCOL } from './handshake'
import { hostEngine } from './hosted-engine'
import { writeLine } from './json-lines'
import { SocketConnection } from './socket-connection'

const CALLER = { environment: {}, needsConsent: false }

async function host(store = new ProjectStore(scratchFolder(), scratchFolder())) {
  const hosted = await hostEngine(store)
  onTestFinished(() => hosted?.close())
  return { store, hosted, address: new Election(store).currentAddress() }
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
  const other = await SocketConnection.open(address, CALLER)
  other.dispose()

  await hosted.close()
  writeLine(late, { id: 0, method: HELLO, params: { ...CALLER, protocol: PROTOCOL } })
  expect(await text(late.end())).toBe('')
})

test('a client of another release is told what to do', async () => {
  const socket = net.connect((await host()).address)
  writeLine(socket, { id: 0, method: HELLO, params: { ...CALLER, protocol: PROTOCOL + 1 } })
  const { reply } = JSON.parse(await text(socket.end()))
  expect(reply.problems[0].remedy).toContain(`end process ${process.pid}`)
})
