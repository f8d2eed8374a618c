import path from 'node:path'
import { selectionOf } from '#contract/issues'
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
import { badInput, explained } from '../system/problem'
import { topicOf, type QuotedIssue } from '../tasks/issues'
import { changeLanguage } from './change-language'
import { claimName, isName } from './change-name'
import { createDocument } from './documents'
import { mentionIssues, writeIssues } from './from-issues'

type Request = Omit<Params<'change.create'>, 'project' | 'issues'> & { issues?: QuotedIssue[] }

/** Makes a change and its proposal. For a change that exists, it only adds a proposal that is missing, and the issues. */
export async function specify(
  repository: Checkout,
  config: Config,
  { idea = '', name, template, issues = [], issueFilter = {}, selection }: Request,
): Promise<Result<'change.create'>> {
  const root = repository.folder
  if (!idea && issues.length === 0) throw badInput(explained('change.noIdea'))
  const existing = idea && name === undefined ? findChange(root, idea) : undefined
  const isOnlyName = name === undefined ? isName(idea) : idea === name
  const description = existing || isOnlyName ? '' : idea
  const language = existing
    ? changeLanguage(root, existing, config)
    : languageOf(config.language, description || issues.map(({ title }) => title).join(' ') || idea)
  const text =
    template === undefined || template === 'default'
      ? readTemplate(root, 'spec', language)
      : namedTemplate(root, template)

  const chosen = name ?? (isOnlyName ? idea : undefined)
  const topic = idea || selection || selectionOf(issueFilter) || topicOf(issues)
  const change =
    existing ??
    (await claimName(repository, chosen ?? nameFrom(topic), { isChosen: chosen !== undefined }))
  const id = recordNewChange(root, change)
  const mention = issues.length > 0 ? mentionIssues(issues, language) : ''
  const files = [writeProposal(root, change, text, `${description}\n\n${mention}`.trim())]
  if (issues.length > 0) files.push(writeIssues(root, change, issues))
  if (!existing)
    updateStatus(root, change, {
      currentStage: 'specify',
      stages: { specify: { status: 'in_progress', started_at: new Date().toISOString() } },
    })
  return { change, id, files, warnings: [] }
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
