import fs from 'node:fs'
import path from 'node:path'
import { expect } from '@playwright/test'
import { parse } from 'yaml'
import type { Sandbox } from '../../support/sandbox'
import { readProcessFile } from '../../support/processes'

export function filesIn(folder: string): string[] {
  if (!fs.existsSync(folder)) return []
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name)
    if (!entry.isDirectory()) return entry.isFile() ? file : []
    return ['worktrees', 'merge', 'checkouts', 'tester'].includes(entry.name) ? [] : filesIn(file)
  })
}

/** Holds at any moment, right after a kill too. */
export function expectNoTornFile({ wavedeckHome, repo }: Sandbox): void {
  for (const file of [...filesIn(wavedeckHome), ...filesIn(repo.file('.cc-spec'))]) {
    const read = () => fs.readFileSync(file, 'utf8')
    if (/\.json(\.bak)?$/.test(file)) expect(() => JSON.parse(read()), file).not.toThrow()
    if (file.endsWith('.yaml')) expect(parse(read()), file).toBeInstanceOf(Object)
    if (file.endsWith('.md')) expect(read(), file).toMatch(/\n$/)
  }
}

export async function engineEnded(sandbox: Sandbox): Promise<void> {
  const commandOf = (pid: number) => readProcessFile(pid, 'cmdline')
  await expect
    .poll(() => sandbox.processes().map(commandOf), {
      message: 'no process is left',
      intervals: [25],
    })
    .toEqual([])
}

/** Holds once the work has been run again to its end. */
export async function expectNothingLeft(sandbox: Sandbox): Promise<void> {
  await engineEnded(sandbox)
  expectNoTornFile(sandbox)
  const files = filesIn(sandbox.repo.file('.cc-spec'))
  expect(
    files.filter((file) => file.endsWith('.tmp') && !file.includes('/locks/')),
    'temporary files',
  ).toEqual([])
  expect(
    files.filter((file) => file.endsWith('.lock')),
    'locks',
  ).toEqual([])
  expect(filesIn(sandbox.wavedeckHome).filter((file) => file.endsWith('.damaged'))).toEqual([])
  expect(
    sandbox.repo.git('log', '--all', '--format=%h', '--', '.env'),
    'commits with the secret',
  ).toBe('')
}
