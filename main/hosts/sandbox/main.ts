// `sandbox.js <policy file> <program> [arguments]` runs one program in the sandbox, and exits as it does.
// The runtime keeps one boundary for a whole process, so the engine cannot do this itself.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { SandboxManager } from '@anthropic-ai/sandbox-runtime'
import { quote } from 'shell-quote'
import { postToHook } from '../../agents/hook-client'
import { boundaryAround } from '../../agents/sandbox/boundary'
import { REPORT_START } from '../../agents/sandbox/enclose'
import { networkPrelude } from '../../agents/sandbox/network-prelude'
import { hostAnswerSchema, policySchema, type Policy } from '../../agents/sandbox/policy'
import { hostName } from '../../agents/sandbox/rules'
import { withOwnStash } from '../../git/agent/own-stash'
import type { Environment } from '../../system/environment'
import { realPath } from '../../system/files'
import { parseJson } from '../../system/json'

const VENDOR = path.join(__dirname.replace(/app\.asar\b/, 'app.asar.unpacked'), 'sandbox-runtime')
/** The runtime sets the last two itself. */
const RESTORED = ['PATH', 'NODE_OPTIONS', 'TMPDIR', 'GIT_CONFIG_PARAMETERS']
/** As for a shell that cannot start a program. */
const NOT_STARTED = 126
const START_TRIES = 4

async function run(policy: Policy, command: string[], scratch: string): Promise<number> {
  const cwd = process.cwd()
  const worktree = policy.agent?.worktree ?? cwd
  const given = givenEnvironment()
  const environment = policy.agent
    ? given
    : withOwnStash({ folder: worktree, environment: given }, scratch)
  const boundary = boundaryAround(worktree, policy, environment)
  boundary.prepare()

  // The runtime puts placeholders in its working folder, and looks for programs on its PATH.
  process.chdir(fs.mkdtempSync(path.join(scratch, 'empty-')))
  fs.chmodSync(process.cwd(), 0o500)
  const { socatPath } = policy.programs
  process.env.PATH = ['/usr/bin', '/bin', ...(socatPath ? [path.dirname(socatPath)] : [])].join(':')
  process.env.TMPDIR = scratch
  const { filesystem, hosts, variables } = boundary
  await initialize(
    {
      ...policy.programs,
      filesystem: {
        ...filesystem,
        allowWrite: [...filesystem.allowWrite, scratch],
        denyWrite: [...filesystem.denyWrite, process.cwd()],
      },
      network: { allowedDomains: hosts, deniedDomains: [], allowLocalBinding: true },
      // It would search that empty folder for files to protect.
      ripgrep: { command: 'true' },
      seccomp: { applyPath: path.join(VENDOR, process.arch, 'apply-seccomp') },
      javaAgentJarPath: path.join(VENDOR, 'srt-proxy-agent.jar'),
      allowPty: true,
    },
    ({ host, port }) => askForHost(policy, host, port),
  )

  const temporary = realPath(environment.TMPDIR ?? '/tmp')
  const settings = [environment.GIT_CONFIG_PARAMETERS, "'http.proxyAuthMethod=basic'"]
  const inside: Environment = {
    ...environment,
    ...policy.agent?.variables,
    TMPDIR: filesystem.allowWrite.includes(temporary) ? temporary : scratch,
    GIT_CONFIG_PARAMETERS: settings.filter(Boolean).join(' '),
  }
  const restored = RESTORED.flatMap((name) => (inside[name] ? `${name}=${inside[name]}` : []))
  const start = `exec /usr/bin/env ${[...restored, ...command].map(shellWord).join(' ')}`
  const reports = REPORT_START in process.env
  const script = `cd ${shellWord(cwd)} && ${reports ? `{ echo >&3; ${start} 3>&-; }` : start}`
  const wrapped = await SandboxManager.wrapWithSandbox(networkPrelude(hosts) + script, '/bin/sh')
  const env = {
    ...environment,
    ...variables,
    ...policy.agent?.variables,
    PATH: process.env.PATH,
    NODE_USE_ENV_PROXY: '1',
  }
  const stdio = reports ? [0, 1, 2, 3] : [0, 1, 2]
  const child = spawn('/bin/sh', ['-c', `exec ${wrapped}`], { env, stdio })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => child.kill(signal))
  await once(child, 'exit')
  await SandboxManager.reset()
  return child.exitCode ?? 128 + os.constants.signals[child.signalCode ?? 'SIGKILL']
}

/** The runtime gives its relay 0.6 s to start, which a busy machine can miss. */
async function initialize(...call: Parameters<typeof SandboxManager.initialize>): Promise<void> {
  for (let triesLeft = START_TRIES; ;) {
    try {
      return await SandboxManager.initialize(...call)
    } catch (error) {
      if (--triesLeft === 0) throw error
      await SandboxManager.reset()
    }
  }
}

/** The environment as it was before `enclose.ts` changed it for this process. */
function givenEnvironment(): Environment {
  const { WAVEDECK_NODE_OPTIONS: options, ...rest } = process.env
  const entries = Object.entries({ ...rest, NODE_OPTIONS: options || undefined })
  return Object.fromEntries(
    entries.flatMap(([name, value]) =>
      value === undefined || ['ELECTRON_RUN_AS_NODE', REPORT_START].includes(name)
        ? []
        : [[name, value]],
    ),
  )
}

const refused = new Set<string>()

/** An agent's connection waits for the user. Anything else is refused, in the words that `refusals.ts` reads. */
async function askForHost({ agent }: Policy, host: string, port = 443): Promise<boolean> {
  const name = hostName(host, port)
  const answer = agent?.endpoint && (await postToHook(agent.endpoint, { host: name }))
  if (parseJson(answer ?? '', hostAnswerSchema)?.isAllowed) return true
  if (!refused.has(name)) fs.writeSync(2, `Sandbox: deny network-outbound ${host}:${port}\n`)
  refused.add(name)
  return false
}

function shellWord(word: string): string {
  return quote([word])
}

async function main([policyFile = '', ...command]: string[]): Promise<void> {
  const policy = policySchema.parse(JSON.parse(fs.readFileSync(policyFile, 'utf8')))
  // The runtime's sockets go here too, and a socket's path must be short.
  const scratch = fs.realpathSync(fs.mkdtempSync('/tmp/wavedeck-'))
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }))
  process.exit(await run(policy, command, scratch))
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`The sandbox could not be started: ${String(error)}`)
  process.exit(NOT_STARTED)
})
