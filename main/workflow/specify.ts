import path from 'node:path'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import type { FileReport, Language } from '#contract/workflow'
import type { Checkout } from '../git/core'
import { findChange, listChanges } from '../specs/changes'
import type { Config } from '../specs/config'
import { recordChangeIds } from '../specs/ids'
import { nameFrom } from '../specs/name-from'
import { changeFolder, projectPath } from '../specs/paths'
import { whyUnsafe } from '../specs/safe-name'
import { updateStatus } from '../specs/status'
import {
  languageOf,
  ownTemplate,
  readTemplate,
  renderTemplate,
  templateFile,
} from '../specs/templates'
import { localTime } from '../system/local-time'
import { badInput } from '../system/problem'
import { changeLanguage } from './change-language'
import { claimName, isName } from './change-name'
import { createDocument } from './documents'

type Request = Omit<Params<'change.create'>, 'project'>

/** Makes a change and its proposal. For a change that exists, it only adds a proposal that is missing. */
export async function specify(
  repository: Checkout,
  config: Config,
  { idea, name, template }: Request,
): Promise<Result<'change.create'>> {
  const root = repository.folder
  const existing = name === undefined ? findChange(root, idea) : undefined
  const isOnlyName = name === undefined ? isName(idea) : idea === name
  const description = existing || isOnlyName ? '' : idea
  const language = existing
    ? changeLanguage(root, existing, config)
    : languageOf(config.language, idea)
  const text =
    template === undefined || template === 'default'
      ? readTemplate(root, 'spec', language)
      : namedTemplate(root, template)

  const chosen = name ?? (description === '' ? idea : undefined)
  const change =
    existing ??
    (await claimName(repository, chosen ?? nameFrom(idea), { isChosen: chosen !== undefined }))
  const id = recordNewChange(root, change)
  const proposal = writeProposal(root, change, text, description)
  if (!existing)
    updateStatus(root, change, {
      currentStage: 'specify',
      stages: { specify: { status: 'in_progress', started_at: new Date().toISOString() } },
    })
  return { change, id, files: [proposal], warnings: [] }
}

export function beginProposal(root: string, change: string, language: Language): FileReport {
  return writeProposal(root, change, readTemplate(root, 'spec', language), '')
}

/**
 * Changes that were made by hand are recorded first, so that they keep the ids already shown for
 * them.
 */
export function recordNewChange(root: string, change: string): string {
  return recordChangeIds(root, [...new Set([...listChanges(root), change])]).get(change) ?? ''
}

export function templateValues(change: string): Record<string, string> {
  return { name: change, change_name: change, date: localTime().day }
}

function writeProposal(
  root: string,
  change: string,
  template: string,
  description: string,
): FileReport {
  const text = renderTemplate(template, {
    ...templateValues(change),
    description,
    arguments: description,
  })
  // A template of the project's own may have no place for the idea, which must not get lost.
  const whole = text.includes(description.replace(/\n{3,}/g, '\n\n'))
    ? text
    : `${text.trimEnd()}\n\n${description}\n`
  return createDocument(root, path.join(changeFolder(root, change), 'proposal.md'), whole)
}

function namedTemplate(root: string, name: string): string {
  const text = whyUnsafe(name) ? undefined : ownTemplate(root, name)
  if (text !== undefined) return text
  const file = projectPath(root, templateFile(root, whyUnsafe(name) ? '<name>' : name))
  throw badInput({
    file,
    message: msg('template.missing'),
    remedy: msg('template.createOrOmit'),
  })
}
