import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { builtFile } from './build'
import { RunningCommand } from './command'
import type { Sandbox } from './sandbox'

const OWN_MOUNTS = process.getuid?.() === 0 ? ['--mount'] : ['--map-root-user', '--mount']
const THEIR_MOUNTS =
  process.getuid?.() === 0 ? ['--mount'] : ['--user', '--preserve-credentials', '--mount']

export const canMount = () =>
  spawnSync('unshare', [...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0

/** A real file system of 8 MB for Wavedeck's state, which only the commands started through this can see. */
export class SmallDisk {
  private constructor(
    private readonly sandbox: Sandbox,
    private readonly holder: RunningCommand,
  ) {}

  static async mount(sandbox: Sandbox): Promise<SmallDisk> {
    fs.mkdirSync(sandbox.wavedeckHome)
    const script =
      'mount -t tmpfs -o size=8m none "$WAVEDECK_HOME" && echo mounted && exec sleep 600'
    const holder = new RunningCommand('unshare', [...OWN_MOUNTS, 'sh', '-c', script], {
      env: sandbox.env,
    })
    await holder.printed('mounted')
    return new SmallDisk(sandbox, holder)
  }

  shell(script: string): void {
    execFileSync('nsenter', this.inside('sh', '-c', script), {
      env: this.sandbox.env,
      stdio: 'pipe',
    })
  }

  /** Starts `wavedeck`. */
  start(...args: string[]): RunningCommand {
    const inRepository = [
      'env',
      `--chdir=${this.sandbox.repo.path}`,
      process.execPath,
      builtFile('main/cli.js'),
    ]
    const command = new RunningCommand('nsenter', this.inside(...inRepository, ...args), {
      env: this.sandbox.env,
    })
    this.sandbox.commands.push(command)
    return command
  }

  private inside(...command: string[]): string[] {
    return ['--target', String(this.holder.pid), ...THEIR_MOUNTS, ...command]
  }
}
