import type { List, Nodes, Parents } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import wrapAnsi from 'wrap-ansi'
import { plainText } from '../../../system/text'
import { paint } from '../output'

/** The parser's time can grow with the square of the length, so a longer text is shown as written. */
const MAX_LENGTH = 20_000
/** Deeper nesting leaves no room for its text, which is then shown as written. */
const MIN_WIDTH = 12

/** Breaks lines between words. Only a word that is longer than a line is split. */
export function wrap(text: string, width: number): string {
  return wrapAnsi(text, width, { hard: true })
}

/** Markdown as a terminal shows it: styles in place of marks, and prose wrapped to `width`. */
export function renderMarkdown(markdown: string, width: number): string {
  const source = plainText(markdown)
  if (source.length > MAX_LENGTH) return source.trim()
  const asWritten = ({ position }: Nodes) =>
    source.slice(position?.start.offset, position?.end.offset)

  function blocks({ children }: Parents, room: number, gap = '\n\n'): string {
    return children.map((child) => block(child, room)).join(gap)
  }

  function block(node: Nodes, room: number): string {
    if (room < MIN_WIDTH) return asWritten(node)
    switch (node.type) {
      case 'heading':
        return wrap(paint.bold(spans(node)), room)
      case 'paragraph':
        // A table arrives as a paragraph, and wrapping would break up its rows.
        return asWritten(node).startsWith('|') ? spans(node) : wrap(spans(node), room)
      case 'code':
        return indent(node.value, '  ')
      case 'blockquote':
        return indent(blocks(node, room - 2), paint.dim('│ '))
      case 'list':
        return list(node, room)
      default:
        return asWritten(node)
    }
  }

  function list({ children, ordered, start }: List, room: number): string {
    const items = children.map((item, index) => {
      const mark = ordered ? `${(start ?? 1) + index}. ` : '- '
      const text = indent(blocks(item, room - mark.length, '\n'), ' '.repeat(mark.length))
      return mark + text.slice(mark.length)
    })
    return items.join('\n')
  }

  function spans({ children }: Parents): string {
    return children.map(span).join('')
  }

  function span(node: Nodes): string {
    switch (node.type) {
      case 'text':
        return plainText(node.value)
      case 'strong':
        return paint.bold(spans(node))
      case 'emphasis':
        return paint.italic(spans(node))
      case 'inlineCode':
        return paint.cyan(node.value)
      case 'break':
        return '\n'
      case 'link': {
        const [text, url] = [spans(node), plainText(node.url)]
        return text === url ? url : `${text} (${url})`
      }
      default:
        return asWritten(node)
    }
  }

  return blocks(fromMarkdown(source), width)
}

function indent(text: string, prefix: string): string {
  return text.replace(/^/gm, prefix)
}
