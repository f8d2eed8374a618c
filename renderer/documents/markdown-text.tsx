import { t } from 'i18next'
import { Square, SquareCheck } from 'lucide-react'
import { memo, type ComponentProps, type MouseEvent } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { isWebAddress, openLink } from '../ui/open-link'
import './markdown.css'

interface TreeNode {
  type: string
  value?: string
  children?: TreeNode[]
}

const COMMENT = /<!--.*?(?:-->|$)/gs
const FRONT_MATTER = /^---\n(\w[\w-]*:.*?\n)---(?=\n|$)/s

/** Any other HTML is shown as the text that it is, so that `List<T>` keeps its `<T>`. */
function dropComments(node: TreeNode): void {
  if (node.type === 'html') node.value = node.value?.replace(COMMENT, '')
  node.children?.forEach(dropComments)
}

function Link({ href = '', children }: ComponentProps<'a'>) {
  if (!isWebAddress(href)) return <span title={href}>{children}</span>

  function open(event: MouseEvent) {
    event.preventDefault()
    openLink(href)
  }
  return (
    <a href={href} title={href} rel="noreferrer" onClick={open}>
      {children}
    </a>
  )
}

function Box({ checked }: ComponentProps<'input'>) {
  const Icon = checked ? SquareCheck : Square
  return <Icon role="img" aria-label={t(checked ? 'scoring.item.ticked' : 'scoring.item.open')} />
}

const plugins = [remarkGfm, () => dropComments]
const components: Components = {
  a: Link,
  input: Box,
  // An image would be fetched from wherever the document's author chose.
  img: ({ alt = '' }) => <span className="secondary">{t('documents.image', { alt })}</span>,
}

export const MarkdownText = memo(function MarkdownText({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text.replace(FRONT_MATTER, '~~~yaml\n$1~~~')}
      </ReactMarkdown>
    </div>
  )
})
