import fs from 'node:fs'
import path from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import type { Image } from '#contract/fleet'
import { badInput } from '../../../system/problem'
import { inThisProject, withAgent } from '../engine-session'
import { idOf } from '../find-target'
import { paint, report } from '../output'

const MAX_IMAGE_BYTES = 5 * 1024 * 1024
const MAX_PROMPT_LENGTH = 500_000

const IMAGE_SIGNATURES: [RegExp, Image['type']][] = [
  [/^.PNG/s, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8/, 'image/gif'],
  [/^RIFF....WEBP/s, 'image/webp'],
]

interface PromptOptions {
  image?: string[]
  json?: boolean
}

interface SpawnOptions extends PromptOptions {
  name?: string
  branch?: string
  base?: string
  worktree?: string
  continueFrom?: string
  agent?: string
  profile?: string
  urgent?: boolean
}

export async function spawn(given: string, options: SpawnOptions): Promise<number> {
  const { name, branch, base, continueFrom, agent, profile, urgent } = options
  const worktree = options.worktree && path.resolve(options.worktree)
  const request = { prompt: await readPrompt(given), images: options.image?.map(readImage) }
  const choices = { name, branch, base, worktree, continueFrom, agent, profile, urgent }
  const spawned = await inThisProject((ask) => ask('agent.spawn', { ...request, ...choices }))
  return report(
    options,
    { id: spawned.id, branch: spawned.branch, worktree: spawned.worktree },
    `Spawned ${paint.bold(spawned.id)} on ${spawned.branch}`,
    paint.dim(`  ${spawned.worktree}`),
    `Watch it with \`wavedeck attach ${spawned.id}\`, or see all with \`wavedeck status\`.`,
  )
}

export async function continueAgent(
  id: string,
  given: string,
  options: PromptOptions,
): Promise<number> {
  const message = { text: await readPrompt(given), images: options.image?.map(readImage) }
  return withAgent(id, async (ask, place) => {
    const { delivery } = await ask('task.message', { ...place, ...message })
    const outcome =
      delivery === 'queued' ? 'gets it as soon as it can take it' : 'is starting again with it'
    return report(options, { id: idOf(place), delivery }, `${idOf(place)} ${outcome}.`)
  })
}

async function readPrompt(given: string): Promise<string> {
  const prompt = (given === '-' ? await readAll(process.stdin) : given)
    .replace(/\r\n/g, '\n')
    .trim()
  if (prompt === '')
    throw badInput({ message: 'The prompt is empty.', remedy: 'Say what should be done.' })
  if (prompt.length > MAX_PROMPT_LENGTH) {
    const remedy = 'Put the rest in a file of the repository, and name it.'
    throw badInput({ message: 'The prompt is longer than 500,000 characters.', remedy })
  }
  return prompt
}

function readImage(file: string): Image {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (!stat?.isFile())
    throw badInput({ file, message: 'There is no such file.', remedy: 'Check the path.' })
  if (stat.size > MAX_IMAGE_BYTES)
    throw badInput({ file, message: 'This image is larger than 5 MB.', remedy: 'Scale it down.' })
  const bytes = fs.readFileSync(file)
  const start = bytes.toString('latin1', 0, 12)
  const type = IMAGE_SIGNATURES.find(([signature]) => signature.test(start))?.[1]
  if (!type)
    throw badInput({
      file,
      message: 'This is not a PNG, JPEG, GIF or WebP image.',
      remedy: 'Convert it.',
    })
  return { type, base64: bytes.toString('base64') }
}
