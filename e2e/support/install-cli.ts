import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { OLDEST_CLAUDE } from '../../main/agents/claude/installation'
import { installOnce } from './install-once'

/** These are not dependencies of the project: together they take over 1 GB. */
export const PINNED = {
  claude: { name: '@anthropic-ai/claude-code', version: OLDEST_CLAUDE },
  codex: { name: '@openai/codex', version: '0.177.3' },
  opencode: { name: 'opencode-ai', version: '1.19.5' },
  gemini: { name: '@google/gemini-cli', version: '0.72.0' },
  // Later versions of these two need Node 22.
  qwen: { name: '@qwen-code/qwen-code', version: '0.15.10' },
  'codex-acp': { name: '@agentclientprotocol/codex-acp', version: '2.13.0' },
  'claude-acp': { name: '@agentclientprotocol/claude-agent-acp', version: '0.117.1' },
  copilot: { name: '@github/copilot', version: '1.0.102' },
  kimi: { name: '@moonshot-ai/kimi-code', version: '2.1.0' },
  // The makers' packages of the binaries alone.
  cline: { name: '@cline/cli-linux-x64', version: '3.0.76' },
  kilo: { name: '@kilocode/cli-linux-x64', version: '7.7.9' },
}
/** Where a program is in `node_modules`, if it is not `.bin/<cli>`. */
const PROGRAMS = {
  'claude-acp': '.bin/claude-agent-acp',
  kilo: '@kilocode/cli-linux-x64/bin/kilo',
}
export type OtherCli = Exclude<keyof typeof PINNED, 'claude'>
export const OTHER_CLIS: OtherCli[] = ['codex', 'opencode', 'gemini', 'qwen']

/** Gives the CLI's program, which npm installs on first use. */
export async function installCli(cli: keyof typeof PINNED): Promise<string> {
  const { name, version } = PINNED[cli]
  const folder = await installOnce(`agents/${cli}-${version}`, async (staging) => {
    fs.mkdirSync(staging)
    // The install scripts of OpenCode and Claude Code put their binaries in place. The others need none.
    const manifest = { dependencies: { [name]: version }, allowScripts: { [name]: true } }
    fs.writeFileSync(path.join(staging, 'package.json'), JSON.stringify(manifest))
    const scripts = `--ignore-scripts=${cli !== 'opencode' && cli !== 'claude'}`
    const args = ['install', '--prefix', staging, '--no-audit', '--no-fund', scripts]
    await promisify(execFile)('npm', args, { cwd: staging })
  })
  return path.join(folder, 'node_modules', PROGRAMS[cli] ?? `.bin/${cli}`)
}
