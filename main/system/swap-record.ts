import fs from 'node:fs'
import path from 'node:path'
import { errorCode } from './error-code'
import { temporaryName, unlessMissing } from './files'

/**
 * A value that several processes can compare and swap: a folder of numbered files, of which the
 * highest is current. A hard link either creates the next number whole or fails, so there is one winner.
 * It says which live process holds something, so it is not flushed to disk. A power cut may leave it empty.
 */
export class SwapRecord {
  constructor(readonly folder: string) {}

  /** Version 0 means that nothing was ever written. `text` is undefined then, and for an empty file. */
  read(): { version: number; text: string | undefined } {
    for (;;) {
      const version = Math.max(0, ...this.versions())
      if (version === 0) return { version, text: undefined }
      const text = unlessMissing(() => fs.readFileSync(this.file(version), 'utf8'))
      // Missing means that a newer version has just replaced it.
      if (text !== undefined) return { version, text: text || undefined }
    }
  }

  /** Writes the version after `seen`. False if someone else got there first. */
  swap(seen: number, text: string): boolean {
    const next = seen + 1
    fs.mkdirSync(this.folder, { recursive: true })
    const temporary = temporaryName(this.file(next))
    try {
      fs.writeFileSync(temporary, text)
      fs.linkSync(temporary, this.file(next))
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false
      throw error
    } finally {
      fs.rmSync(temporary, { force: true })
    }
    // Old versions are deleted, so a slow writer can recreate one. If a higher version exists, it
    // has lost.
    const versions = this.versions()
    const highest = Math.max(...versions)
    for (const version of versions) {
      if (version < highest) fs.rmSync(this.file(version), { force: true })
    }
    return highest === next
  }

  private versions(): number[] {
    const names = unlessMissing(() => fs.readdirSync(this.folder)) ?? []
    return names.filter((name) => /^\d+$/.test(name)).map(Number)
  }

  private file(version: number): string {
    return path.join(this.folder, String(version))
  }
}
