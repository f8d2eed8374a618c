import { msg } from '#contract/message'
import type { FileReport, Language } from '#contract/workflow'
import { lineEndOf } from '../../specs/splice'
import {
  ownTemplate,
  templateWithChecksum,
  TEMPLATE_NAMES,
  templateFile,
} from '../../specs/templates'
import { placeFile } from './place-file'

/** Adds the missing templates, and refreshes the copies that nobody edited. Only `force` replaces the others. */
export function writeTemplates(root: string, language: Language, force: boolean): FileReport[] {
  return TEMPLATE_NAMES.map((name) => {
    const text = templateWithChecksum(name, language)
    return placeFile(root, {
      file: templateFile(root, name),
      text,
      ifPresent(current) {
        if (ownTemplate(root, name) === undefined)
          return { write: text.replaceAll('\n', lineEndOf(current)) }
        return force ? { write: text, save: true } : { keep: msg('setup.projectsOwn') }
      },
    })
  })
}
