import { once } from 'node:events'
import http from 'node:http'
import WebSocket from 'ws'
import { expect, test } from '../support/fixtures'

async function statusOf(url: URL, options = {}): Promise<number> {
  const [response] = await once(http.get(url, options), 'response')
  return response.resume().statusCode
}

async function openSocket(url: URL, options): Promise<WebSocket> {
  const socket = new WebSocket(new URL('socket', url), options)
  await once(socket, 'open')
  return socket
}

test('serve answers only with its token, its host and its origin @quick', async ({ sandbox }) => {
  const server = sandbox.start(['serve', '--port', '0'])
  await server.printed(/http:\S+\n/)
  const url = new URL(server.stdout.trim())
  const { origin, port, pathname } = url
  const wrongToken = new URL('/wrong/', url)
  const otherHost = { headers: { host: `example.test:${port}` } }
  expect(url.hostname).toBe('127.0.0.1')

  await test.step('pages', async () => {
    expect(await statusOf(url)).toBe(200)
    expect(await statusOf(new URL(origin))).toBe(403)
    expect(await statusOf(wrongToken)).toBe(403)
    expect(await statusOf(url, otherHost)).toBe(403)
    expect(await statusOf(url, { headers: { origin: 'http://example.test' } })).toBe(403)
    expect(await statusOf(url, { path: `${pathname}../main/cli.js` })).toBe(404)
  })

  await test.step('sockets', async () => {
    await expect(openSocket(wrongToken, { origin })).rejects.toThrow('403')
    await expect(openSocket(url, {})).rejects.toThrow('403')
    await expect(openSocket(url, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403')
    await expect(openSocket(url, { origin, ...otherHost })).rejects.toThrow('403')

    const socket = await openSocket(url, { origin })
    socket.send(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'app.get', params: {} }))
    const [answer] = await once(socket, 'message')
    expect(JSON.parse(answer).result.result.active).toBe(sandbox.repo.path)
    socket.send('not JSON')
    await once(socket, 'close')
  })

  await test.step('a port in use is bad input, and Ctrl+C leaves nothing behind', async () => {
    const second = await sandbox.run(['serve', '--port', port])
    expect([second.code, second.stderr]).toEqual([2, expect.stringContaining('--port 0')])
    server.kill('SIGINT')
    expect((await server.finished).code).toBe(130)
    await expect.poll(() => sandbox.processes()).toEqual([])
  })
})

test('with no display, opening a folder serves it and says so', async ({ sandbox }) => {
  test.skip(process.platform !== 'linux', 'Other systems always have a display.')
  const command = sandbox.start([sandbox.repo.path], { cwd: sandbox.home })
  await command.printed('There is no display. Serving the same interface to a browser')
  const url = await command.printed(/http:\S+(?=\n)/)
  expect(await statusOf(new URL(url))).toBe(200)
})
