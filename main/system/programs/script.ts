import fs from 'node:fs'
import { writeFileAtomic } from '../files'

/** Writes a program that is made anew whenever it is needed, and so is not flushed. */
export function writeScript(file: string, text: string): void {
  writeFileAtomic(file, text, { durable: false })
  fs.chmodSync(file, 0o755)
}
