import { subjectOf, type Author, type LoggedCommit } from '../../git/commit-log'
import { SNAPSHOT_SUBJECT } from '../../git/snapshot'
import type { CommitWording, Topic } from '../../merge/commit-wording'
import { readLineage } from '../../tasks/lineage'
import type { DeliveryContext } from '../context'
import { chosenIssues, withoutClosing } from '../issues/closing'
import { linkedKind } from '../issues/linked'
import { followUpName, targetOf, titleOf } from '../naming'
import type { Step } from './steps'

/** Subjects that say nothing of the work. */
const NOISE = /^(fixup|squash|amend)! |^wip\b|: Commit what was left$/i
const TRAILER = /^[A-Za-z]+(-[A-Za-z]+)+: \S/
const DECISION = /^Wavedeck-(Override|Approved): .*$/gm

export interface Description {
  /** To be tried in turn. */
  messages: string[]
  author: Author | undefined
  /** The messages of the commits that it stands for. */
  prepared?: string[]
}

export function topicFor({ repository, change }: DeliveryContext, task?: string): Topic {
  const name = (task && change.find(task)?.name) || titleOf(change)
  // One of a plan's tasks may be of another kind than the whole.
  const kind = task && !change.branchOwner ? undefined : linkedKind(repository.folder, change)
  return { name, id: task ?? targetOf(change), change: targetOf(change), type: kind?.type }
}

/** A task's commit has its agent's own message, and ours only where the agent wrote none. */
export async function describeStep(
  context: DeliveryContext,
  wording: CommitWording,
  { task, commits }: Step,
  { isFollowUp }: { isFollowUp: boolean },
): Promise<Description> {
  const topic = topicFor(context, task)
  const usual = await wording.ours(topic)
  const ours = isFollowUp ? await wording.ours({ ...topic, name: followUpName(topic.name) }) : usual
  const isOurs = new Set([...usual, `${topic.id}: ${topic.name}`, SNAPSHOT_SUBJECT])
  const made = madeByHand(context, commits)
  const telling = made.filter(
    ({ message }) => message !== '' && !isOurs.has(message) && !NOISE.test(subjectOf(message)),
  )
  // What a reviewer added does not name the work.
  const isByOther = telling[0] && telling[0].author.email !== made[0]?.author.email
  const lead = isByOther ? ours.slice(0, 1) : []
  const written = [...new Set([...lead, ...telling.map(({ message }) => message)])]
  const [first] = written
  const reword = (text: string) => wording.theirs(task ? byAgent(context, text) : text, topic)
  const theirs = first ? [...(await reword(combine(written))), ...(await reword(first))] : []
  return credited(wording, [...theirs, ...ours], commits, made)
}

/** An agent's message must not close an issue that nobody gave it. */
export function byAgent(context: DeliveryContext, message: string): string {
  return withoutClosing(message, (number) => chosenIssues(context).has(number))
}

/** One commit for all the work, with the message that the user gave, if any. */
export async function describeSquash(
  context: DeliveryContext,
  wording: CommitWording,
  commits: LoggedCommit[],
  given: string | undefined,
): Promise<Description> {
  const { change } = context
  const made = madeByHand(context, commits)
  if (given) return credited(wording, [given], [], made)
  const topic = { ...topicFor(context), name: titleOf(change) }
  const completed = change.tasks.filter(({ status }) => status === 'completed')
  const [body = ''] = await wording.hide([
    (change.prompt ?? completed.map(({ name }) => `- ${name}`).join('\n')).trim(),
  ])
  const subjects = await wording.ours(topic)
  const messages = subjects.flatMap((subject) =>
    body === topic.name ? subject : [`${subject}\n\n${body}`, subject],
  )
  return credited(wording, messages, commits, made)
}

/** Neither merges, nor our own earlier commits that came back from a pull request's branch. */
function madeByHand({ change }: DeliveryContext, commits: LoggedCommit[]): LoggedCommit[] {
  const byId = new Map(commits.map((commit) => [commit.id, commit]))
  for (const { head, onto, commit } of readLineage(change).deliveries) {
    if (commit === head) continue
    for (let id: string | undefined = commit; id && id !== onto && id !== head;) {
      const parents: string[] | undefined = byId.get(id)?.parents
      byId.delete(id)
      id = parents?.[0]
    }
  }
  return [...byId.values()].filter(({ parents }) => parents.length < 2)
}

/** The first message leads, the others are listed under it, and the trailers of all come last. */
function combine(messages: string[]): string {
  const trailers: string[] = []
  const texts = messages.map((message, index) => {
    const paragraphs = message.split(/\n{2,}/)
    const last = paragraphs.at(-1)?.split('\n') ?? []
    const hasTrailers = paragraphs.length > 1 && last.every((line) => TRAILER.test(line))
    if (hasTrailers) trailers.push(...last)
    const text = (hasTrailers ? paragraphs.slice(0, -1) : paragraphs).join('\n\n')
    return index === 0 ? text : `* ${text}`
  })
  return withTrailers(texts.join('\n\n'), trailers)
}

function withTrailers(message: string, trailers: string[]): string {
  const missing = [...new Set(trailers)].filter((trailer) => !message.includes(trailer))
  if (missing.length === 0) return message
  const hasTrailers = message.includes('\n\n') && TRAILER.test(message.split('\n').at(-1) ?? '')
  return `${message}${hasTrailers ? '\n' : '\n\n'}${missing.join('\n')}`
}

/** The first author stays the author, and the others are named. So is whoever waived a proof, if the hooks allow. */
async function credited(
  wording: CommitWording,
  messages: string[],
  commits: LoggedCommit[],
  made: LoggedCommit[],
): Promise<Description> {
  const author = made[0]?.author
  const others = made.flatMap(({ author: { name, email } }) =>
    email === author?.email ? [] : `Co-authored-by: ${name} <${email}>`,
  )
  const decisions = await wording.hide(
    commits.flatMap(({ message }) => message.match(DECISION) ?? []),
  )
  return {
    author,
    prepared: made.map(({ message }) => message),
    messages: messages.flatMap((message) => [
      withTrailers(message, [...others, ...decisions]),
      withTrailers(message, others),
    ]),
  }
}
