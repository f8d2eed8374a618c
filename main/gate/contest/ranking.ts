import { msg } from '#contract/message'
import type { Comparison, CrossTest } from '#contract/second-opinions'

export interface Entry {
  candidate: number
  commit: string
  /** Lines added and removed. */
  lines: number
}

/** Ranks candidates by the others' tests, and then by the size of their diffs. */
export function rank(entries: Entry[], tests: CrossTest[]): Comparison {
  const tallyOf = (candidate: number, author?: number) => {
    const outcomes = tests
      .filter((test) => test.author === (author ?? test.author))
      .flatMap(({ results }) => results.filter((each) => each.candidate === candidate))
    const count = (wanted: string) => outcomes.filter(({ outcome }) => outcome === wanted).length
    return { passed: count('passed'), failed: count('failed') }
  }
  // Each author has one vote. By counts alone, whoever wrote the most tests would have the fewest to pass.
  const shareOf = (candidate: number) => {
    const shares = entries
      .map(({ candidate: author }) => tallyOf(candidate, author))
      .flatMap(({ passed, failed }) => (passed + failed > 0 ? passed / (passed + failed) : []))
    if (shares.length > 0) return shares.reduce((sum, share) => sum + share) / shares.length
    // Where nothing speaks against anyone, having had no test to pass is no fault.
    return tests.some(({ results }) => results.some(({ outcome }) => outcome === 'failed')) ? 0 : 1
  }
  const ranked = entries
    .map((entry) => ({ ...entry, ...tallyOf(entry.candidate), share: shareOf(entry.candidate) }))
    .sort(
      (a, b) =>
        b.share - a.share ||
        Number(b.passed > 0) - Number(a.passed > 0) ||
        a.lines - b.lines ||
        a.candidate - b.candidate,
    )
  const standings = ranked.map(({ candidate, commit, passed, failed, lines }) => ({
    ...{ candidate, commit, passed, failed, lines },
  }))
  const conclude = (recommended: number | null, why: Comparison['why']) => ({
    ...{ standings, tests, recommended, why },
  })

  const [leader, second] = ranked
  if (!leader) return conclude(null, '')
  const { candidate: number, passed, failed } = leader
  if (!second) return conclude(number, msg('contest.only', { number }))
  const isRival = ({ candidate, share, failed: own }: typeof leader) =>
    tallyOf(candidate, number).failed > 0 &&
    tallyOf(number, candidate).failed > 0 &&
    (share === leader.share || own <= failed)
  const rivals = ranked.filter(isRival).map(({ candidate }) => candidate)
  if (rivals.length > 0)
    return conclude(
      null,
      msg('contest.contradicts', {
        numbers: [number, ...rivals].sort((a, b) => a - b).map(String),
      }),
    )
  if (leader.share === 0) return conclude(null, msg('contest.noneHolds'))
  if (passed + failed === 0) return conclude(number, msg('contest.smallest', { number }))
  const values = { number, passed, total: passed + failed }
  return conclude(
    number,
    msg(second.share === leader.share ? 'contest.tie' : 'contest.best', values),
  )
}
