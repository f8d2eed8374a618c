import { msg } from '#contract/message'
import type { FileReport } from '#contract/workflow'
import { readIssues } from '../../delivery/issues/read'
import { listArchive, listSpecs } from '../../specs/library'
import { hasPlan } from '../../specs/paths'
import { ProblemError, refusal } from '../../system/problem'
import { changeLanguage } from '../../workflow/change-language'
import { recordAnswer } from '../../workflow/clarify'
import { readDocument, saveDocument } from '../../workflow/documents'
import { beginPlan } from '../../workflow/plan'
import { recordQuickDelta } from '../../workflow/quick-delta'
import { beginProposal, specify } from '../../workflow/specify'
import { markStage } from '../../workflow/stages'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'
import { warnOfTakenIssues } from '../taken-issues'

type Methods =
  | `change.${'create' | 'import'}`
  | `import.${'preview' | 'asProposal' | 'find' | 'dismiss'}`
  | `stage.${'begin' | 'complete'}`
  | `document.${'read' | 'write'}`
  | 'question.answer'
  | 'library.list'
  | 'quickDelta.record'

// The readers of other tools' files are many, and no run needs them.
const importer = () => import('../../workflow/import/import-change')
const finder = () => import('../../workflow/import/find')

export function stageHandlers(project: Project): Handlers<Methods, Client> {
  const { files, store } = project
  const { root } = store

  return {
    async 'change.create'(params, client) {
      const repository = project.checkoutOf(client)
      files.reload()
      // Before its turn to write, so that other edits do not wait for the network.
      const issues = await readIssues(repository, files.config, params)
      const created = await project.write((config) =>
        specify(repository, config, { ...params, issues }),
      )
      return {
        ...created,
        warnings: await warnOfTakenIssues(project, client, issues, [created.change]),
      }
    },
    async 'change.import'(params, client) {
      const { importChange } = await importer()
      return project.write(() => importChange(project.checkoutOf(client), store, params))
    },
    async 'import.asProposal'(params, client) {
      const { importAsProposal } = await importer()
      return project.write(() => importAsProposal(project.checkoutOf(client), store, params))
    },
    'import.preview': async (params) => (await importer()).previewImport(root, params),
    'import.find': async () => (await finder()).findBacklogs(store),
    'import.dismiss': async ({ paths }) => (await finder()).markHandled(store, paths),
    'quickDelta.record': ({ message }, client) =>
      project.write((config) => recordQuickDelta(project.checkoutOf(client), config, message)),

    'stage.begin': ({ change: asked, stage }) =>
      project.write((config) => {
        const { name, status } = files.change(asked)
        const language = changeLanguage(root, name, config)
        const isNew = !hasPlan(root, name)
        const proposal = (): { files: FileReport[]; warnings: [] } => ({
          files: [beginProposal(root, name, language)],
          warnings: [],
        })
        const result = stage === 'plan' ? beginPlan(root, name, config, language) : proposal()
        if (isNew && (stage === 'plan' || status.stages[stage] !== 'completed'))
          markStage(root, name, status, stage, 'in_progress')
        return result
      }),
    'stage.complete': ({ change: asked, stage }) =>
      project.write(() => {
        const { name, status, problems } = files.change(asked)
        if (stage === 'plan' && problems.length > 0) throw new ProblemError(problems)
        markStage(root, name, status, stage, 'completed')
      }),
    'question.answer': ({ change: asked, question, answer }) =>
      project.write((config) => {
        const { name } = files.change(asked)
        recordAnswer(root, name, question, answer, changeLanguage(root, name, config))
      }),

    'document.read'({ path }) {
      const text = readDocument(root, path)
      if (text === undefined) throw refusal(msg('document.gone', { path }))
      return { text }
    },
    'document.write'({ path, base, text }) {
      const result = saveDocument(root, path, base, text)
      files.reload()
      return result
    },
    'library.list': () => ({ specs: listSpecs(root), archive: listArchive(root) }),
  }
}
