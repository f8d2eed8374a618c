import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { prepareScriptedClaude } from '../../main/demo/claude-config'
import { startScriptedModel, type Script } from '../../main/demo/scripted-model'
import { SwapRecord } from '../../main/system/swap-record'
import { builtFile, projectRoot } from './build'
import { RunningCommand, type CommandResult } from './command'
import { endMarkedProcesses, markedProcesses } from './processes'
import { CHANGE, Repository } from './repository'
import { ShellAgent } from './shell-agent'

interface CommandOptions {
  /** Defaults to the sandbox's first repository. */
  cwd?: string
  /** Added to the sandbox's environment. */
  env?: Record<string, string>
}

/** A user's whole world for one test: a home folder, an environment, a repository and an agent. */
export class Sandbox {
  /** A short name, because a socket's path has a limit of about 100 bytes. */
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'wd-')))
  readonly home = path.join(this.root, 'home')
  readonly wavedeckHome = path.join(this.root, 'state')
  /** First on the PATH, with links to `node`, `git` and the project's own `claude`. */
  readonly bin = path.join(this.root, 'bin')
  readonly agent = new ShellAgent(path.join(this.root, 'agent'))

  /** Inherits nothing, so that no test can reach a real account. A test may change it. */
  readonly env: Record<string, string> = {
    PATH: [this.bin, '/usr/bin', '/bin'].join(path.delimiter),
    HOME: this.home,
    WAVEDECK_HOME: this.wavedeckHome,
    XDG_CONFIG_HOME: path.join(this.home, '.config'),
    XDG_CACHE_HOME: path.join(this.home, '.cache'),
    XDG_DATA_HOME: path.join(this.home, '.local/share'),
    XDG_STATE_HOME: path.join(this.home, '.local/state'),
    TMPDIR: path.join(this.root, 'tmp'),
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    GIT_CONFIG_NOSYSTEM: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }

  readonly repo: Repository
  readonly commands: RunningCommand[] = []
  private readonly repositories: Repository[] = []
  private readonly closers: (() => unknown)[] = []

  constructor() {
    fs.mkdirSync(this.home)
    fs.mkdirSync(this.env.TMPDIR)
    const identity = '[user]\n\tname = Test\n\temail = test@example.com\n'
    fs.writeFileSync(path.join(this.home, '.gitconfig'), identity)

    const tools = {
      node: process.execPath,
      git: path.join(String(execFileSync('git', ['--exec-path'])).trim(), 'git'),
      claude: path.join(projectRoot, 'node_modules/.bin/claude'),
    }
    fs.mkdirSync(this.bin)
    for (const [name, file] of Object.entries(tools)) {
      fs.symlinkSync(file, path.join(this.bin, name))
    }
    // No test may keep the machine awake. This ends with the engine, as the real one does.
    fs.writeFileSync(path.join(this.bin, 'systemd-inhibit'), '#!/bin/sh\nexec cat\n', {
      mode: 0o755,
    })

    this.repo = this.createRepository('my 项目')
  }

  /** A new repository on the branch `main`, with one commit unless it is to be `empty`. */
  createRepository(name: string, { empty = false } = {}): Repository {
    const repository = this.repositoryAt(path.join(this.root, name))
    fs.mkdirSync(repository.path, { recursive: true })
    repository.git('init', '--quiet', '--initial-branch=main')
    if (!empty) {
      repository.write('README.md', `# ${name}\n`)
      repository.commit('Start the project')
    }
    this.repositories.push(repository)
    return repository
  }

  /** The same helpers for a checkout that something else made, such as a task's worktree. */
  repositoryAt(folder: string): Repository {
    return new Repository(folder, this.env, this.agent)
  }

  /** Starts `wavedeck`. */
  start(args: string[], { cwd = this.repo.path, env }: CommandOptions = {}): RunningCommand {
    const options = { cwd, env: { ...this.env, ...env } }
    const cli = builtFile('main/cli.js')
    const command = new RunningCommand(process.execPath, [cli, ...args], options)
    this.commands.push(command)
    return command
  }

  /** Runs `wavedeck` to its end. */
  run(args: string[], options?: CommandOptions): Promise<CommandResult> {
    return this.start(args, options).finished
  }

  /** Each task's status by its id, as `list tasks` gives them. */
  async statuses(change = CHANGE, options?: CommandOptions): Promise<Record<string, string>> {
    const result = await this.run(['list', 'tasks', '-c', change, '--json'], options)
    if (result.code !== 0) throw new Error(`list tasks failed: ${result.stderr}`)
    const tasks: { id: string; status: string }[] = JSON.parse(result.stdout)
    return Object.fromEntries(tasks.map((task) => [task.id, task.status]))
  }

  /**
   * Points Claude Code at a model that follows `script`, for everything started from now on. The
   * repositories made so far are trusted; pass `trusted: []` to meet the trust dialog.
   */
  async scriptModel(script: Script, { trusted = this.repositories } = {}): Promise<void> {
    const model = await startScriptedModel(script)
    this.onDispose(() => model.close())
    const folders = trusted.map((repository) => repository.path)
    const variables = prepareScriptedClaude({
      home: this.home,
      modelUrl: model.url,
      trusted: folders,
    })
    // By default, Claude Code retries an API error for about three minutes.
    Object.assign(this.env, variables, { CLAUDE_CODE_MAX_RETRIES: '1' })
  }

  /** The pids of what still runs in the sandbox. */
  processes(): number[] {
    return markedProcesses(this.marker)
  }

  /** The record that names the engine of the one project that has been used. */
  engineRecord(): SwapRecord {
    const projects = path.join(this.wavedeckHome, 'projects')
    const [project] = fs.readdirSync(projects)
    return new SwapRecord(path.join(projects, project, 'engine'))
  }

  /** The process that last became that project's engine. */
  enginePid(): number | undefined {
    return JSON.parse(this.engineRecord().read().text ?? '{}').process?.pid
  }

  /** As a reboot does. */
  killEverything(): Promise<void> {
    return endMarkedProcesses(this.marker)
  }

  onDispose(close: () => unknown): void {
    this.closers.push(close)
  }

  async dispose(): Promise<void> {
    await Promise.allSettled(this.closers.map(async (close) => close()))
    await this.killEverything()
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 })
  }

  /** Every process here has this in its `HOME`, even the demo's agents, which inherit nothing. */
  private get marker(): string {
    return this.root + path.sep
  }
}
