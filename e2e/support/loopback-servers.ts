import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import type { Sandbox } from './sandbox'

/** A server of the test's own. `host` is its address and port. */
export async function serve(
  sandbox: Sandbox,
  answer: (url: string) => string | Buffer = () => 'hello',
) {
  const requests: string[] = []
  const server = http.createServer((request, response) => {
    requests.push(request.url)
    response.end(answer(request.url))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  sandbox.onDispose(() => server.close())
  const { port } = server.address() as AddressInfo
  return { requests, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` }
}

/** Puts npm on the PATH, and points the project at a registry that has one package, `greet`, with a command of that name. */
export async function serveRegistry(sandbox: Sandbox) {
  const folder = path.join(sandbox.root, 'registry')
  const manifest = { name: 'greet', version: '1.0.0', bin: { greet: 'index.js' } }
  fs.mkdirSync(path.join(folder, 'package'), { recursive: true })
  fs.writeFileSync(path.join(folder, 'package/package.json'), JSON.stringify(manifest))
  fs.writeFileSync(
    path.join(folder, 'package/index.js'),
    "#!/usr/bin/env node\nconsole.log('hi')\n",
  )
  const archive = execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder })
  const shasum = createHash('sha1').update(archive).digest('hex')
  const registry = await serve(sandbox, (url) => {
    const dist = { shasum, tarball: `${registry.url}/greet.tgz` }
    const versions = { '1.0.0': { ...manifest, dist } }
    const listing = { name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions }
    return url.endsWith('.tgz') ? archive : JSON.stringify(listing)
  })
  for (const name of ['npm', 'npx'])
    fs.symlinkSync(path.join(path.dirname(process.execPath), name), path.join(sandbox.bin, name))
  sandbox.repo.write(
    '.npmrc',
    `registry=${registry.url}/\naudit=false\nfund=false\nupdate-notifier=false\n`,
  )
  return registry
}
