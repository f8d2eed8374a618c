import { flag, word } from '../../yaml/values'
import { fields, section } from '../field'
import { pathInProject, textOrNull } from './values'

const key = section({ en: 'Pull requests', zh: '拉取请求' })

export const pr = fields({
  remote: key('pr.remote', word.default('origin'), {
    en: ['Remote', 'The remote whose repository has the issues and gets the pull requests.'],
    zh: ['远程仓库', '从它读取议题，并向它提交拉取请求。'],
  }),
  pushRemote: key('pr.push_remote', word.optional(), {
    en: [
      'Remote to push to',
      'The remote that gets the branches, such as your fork.',
      'The same remote',
    ],
    zh: ['推送到的远程仓库', '如果拉取请求来自复刻，填写你的复刻。', '同上'],
  }).map(textOrNull),
  base: key('pr.base', word.optional(), {
    en: [
      'Base branch',
      'The branch that a pull request goes into.',
      'The branch that the work started from',
    ],
    zh: ['目标分支', '拉取请求要合并到的分支。', '自动判断'],
  }).map(textOrNull),
  draft: key('pr.draft', flag.default(false), {
    en: ['Open as a draft', 'Opens pull requests as drafts.'],
    zh: ['创建为草稿', '在你标记就绪之前不会请求评审。'],
  }),
  autoLabels: key('pr.auto_labels', flag.default(true), {
    en: ['Add a label', 'Adds a label for the kind of change, guessed from the title.'],
    zh: ['添加标签', '按变更的类型添加。'],
  }),
  template: key('pr.template', pathInProject.optional(), {
    en: [
      'Template',
      'A file of the project to use as the template of the description.',
      'Built in',
    ],
    zh: ['模板', '项目中用来生成正文的文件。', '内置'],
  }).map((file) => file ?? null),
})
