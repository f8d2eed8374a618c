import { MAX_WAVE } from '../limits'
import { withoutMarkup, withoutNotes } from './markdown/inline'

const WAVE = /^(?:(?:wave|w|波次|第)[\s-]*)?(\d+)(?:\s*波次?)?$/i

/** Reads `2`, `Wave-2` or `第2波`. */
export function readWaveText(text: string): number | null {
  const digits = WAVE.exec(withoutNotes(withoutMarkup(text)).normalize('NFKC').trim())?.[1]
  return digits !== undefined && Number(digits) <= MAX_WAVE ? Number(digits) : null
}

/** Changes only the number, keeping its leading zeros and its width. */
export function rewriteWaveText(text: string, wave: number): string {
  return text.replace(/[0-9０-９]+/, (old) => {
    const digits = String(wave).padStart(/^[0０]/.test(old) ? old.length : 0, '0')
    if (/^\d/.test(old)) return digits
    return digits.replace(/\d/g, (digit) => '０１２３４５６７８９'.charAt(Number(digit)))
  })
}
