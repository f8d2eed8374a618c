import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Language } from '#contract/workflow'
import { capabilityOfDelta, MAX_DEPTH, walkFolder } from '../specs/documents'
import { quote } from '../specs/findings'
import { specDocuments } from '../specs/library'
import { changeFolder, projectPath } from '../specs/paths'
import { SAFE_NAME_RULE, whyUnsafe } from '../specs/safe-name'
import { readTemplate, renderTemplate } from '../specs/templates'
import { renamePatiently } from '../system/files'
import { badInput, explained } from '../system/problem'
import { createDocument, documentFile } from './documents'
import { templateValues } from './specify'

/** Starts a delta from the template, for a living spec or for a new one. Gives its path. */
export function addDelta(root: string, change: string, spec: string, language: Language): string {
  const { capability, file } = freePlace(root, change, spec)
  const text = renderTemplate(readTemplate(root, 'delta', language), templateValues(capability))
  return createDocument(root, file, text).path
}

/** A delta's folder says which spec it changes, so this moves it. Gives its new path. */
export function moveDelta(root: string, change: string, from: string, spec: string): string {
  const name = deltasOf(root, change).get(from)
  if (name === undefined)
    throw badInput({ message: msg('delta.noneFor', { change, spec: quote(from) }) })
  const source = documentFile(root, path.join(changeFolder(root, change), name))
  const { file } = freePlace(root, change, spec)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  renamePatiently(source, file)
  if (fs.readdirSync(path.dirname(source)).length === 0) fs.rmdirSync(path.dirname(source))
  return projectPath(root, file)
}

/** Their files, by capability. */
function deltasOf(root: string, change: string): Map<string, string> {
  const deltas = walkFolder(changeFolder(root, change)).files.flatMap((name) => {
    const capability = capabilityOfDelta(name)
    return capability === undefined ? [] : [[capability, name] as const]
  })
  return new Map(deltas)
}

function freePlace(root: string, change: string, spec: string) {
  const isNamed = (name: string) => name.toLowerCase() === spec.toLowerCase()
  // `Tags` means the spec `tags`, and must not start a second one beside it.
  const capability = specDocuments(root).find(({ name }) => isNamed(name))?.name ?? soundName(spec)
  if ([...deltasOf(root, change).keys()].some(isNamed))
    throw badInput(explained('delta.exists', { change, spec: quote(capability) }))
  const file = path.join(changeFolder(root, change), 'specs', capability, 'spec.md')
  return { capability, file: documentFile(root, file) }
}

function soundName(spec: string): string {
  const parts = spec.split('/')
  const reason =
    parts.length >= MAX_DEPTH ? msg('delta.tooDeep') : parts.map(whyUnsafe).find(Boolean)
  if (!reason) return spec
  throw badInput({
    message: msg('delta.badName', { name: quote(spec), reason }),
    remedy: msg('delta.badName.remedy', { rule: SAFE_NAME_RULE }),
  })
}
