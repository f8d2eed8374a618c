import path from 'node:path'
import { hideSecretsIn } from '../../gate/secrets/leaks'
import { proposalReasons } from '../../specs/proposal'
import { readTextFile } from '../../specs/text-file'
import { unlessProblem } from '../../system/problem'
import { plainText, startOf } from '../../system/text'
import { jobDocuments } from '../../tasks/documents'
import type { Job } from '../../tasks/job'
import { closingSummary } from '../closing-summary'
import type { DeliveryContext } from '../context'
import { fitting, inert, quotation } from './markdown'

const PROPOSAL = 'proposal.md'
const ROOM = { reasons: 4000, summary: 4000, summaries: 16_000 }

/**
 * The proposal's reasons and the agents' closing summaries, each under its heading, in about `room`
 * characters. Secrets are hidden first, since one that is cut or escaped is no longer found.
 */
export async function describeWork(
  context: DeliveryContext,
  room: number,
): Promise<{ reasons: string; closingSummaries: string }> {
  const { repository, change, services } = context
  const said = change.tasks.flatMap(({ id }) =>
    summariesOf(change.job(id)).map((text) => ({ id, text })),
  )
  const [why = '', ...summaries] = await hideSecretsIn(repository, services.settings.config, [
    readReasons(context),
    ...said.map(({ text }) => text),
  ])

  const start = why.length > ROOM.reasons ? `${startOf(why, ROOM.reasons)}…` : why
  const quoted = start && `## Why\n\n${quotation(start)}`
  const reasons = quoted.length <= room ? quoted : ''
  const parts = said.map(({ id }, index) => {
    const label = change.branchOwner || id === said[index - 1]?.id ? '' : `**${inert(id)}**\n\n`
    return label + quotation(endOf(summaries[index] ?? ''))
  })
  const left = Math.min(ROOM.summaries, room - reasons.length)
  const listed = fitting(parts, left, (shown) => shown.join('\n\n'))
  const title = change.branchOwner ? 'What the agent says' : 'What the agents say'
  return { reasons, closingSummaries: listed && `## ${title}\n\n${listed}` }
}

function summariesOf({ state: { agent, lastMerge } }: Job): string[] {
  // A plan's branch holds only what was merged. Work that was recorded earlier has only its last message.
  const messages = agent.summaries.length > 0 || !lastMerge ? agent.summaries : [agent.lastMessage]
  return messages.map(closingSummary).filter(Boolean)
}

/** Only the end of a long message is on record, so its start may be the rest of a key that is no longer recognized. */
function endOf(summary: string): string {
  if (summary.length <= ROOM.summary) return summary
  return `…${summary.slice(-ROOM.summary).replace(/^[\udc00-\udfff]/, '')}`
}

/** A proposal that is a link is left out: it could lead to any file of the user's. */
function readReasons({ repository, change: { documentsFolder } }: DeliveryContext): string {
  if (!documentsFolder || !jobDocuments(documentsFolder).includes(PROPOSAL)) return ''
  const file = path.join(documentsFolder, PROPOSAL)
  const text = unlessProblem(() => readTextFile(repository.folder, file))?.text ?? ''
  return proposalReasons(plainText(text))
}
