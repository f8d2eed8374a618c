export const git = {
  'git.unrelatedWork': '{{folder}} 中的工作与 {{branch}} 没有共同的历史。',
  'git.failed': 'git {{command}} 失败：{{output}}',
  'git.diskFault.remedy': '请在该磁盘上腾出空间或使其可写，然后重新运行。工作不会丢失。',
  'git.folderGone': '此文件夹已被删除或移动。',
  'git.folderGone.remedy': '如果它是工作树，下次启动时会根据其分支和最近的快照重建。',
  'git.noLfs': '此仓库使用 Git LFS，但没有安装 git-lfs。',
  'git.installLfs': '请从 https://git-lfs.com 安装。',
  'git.installOrSkipLfs':
    '请从 https://git-lfs.com 安装，或把 worktree.lfs 设为 false，不使用大文件。',
  'git.locked': '此锁使 Git 无法继续。它被另一个 Git 持有，或是被终止的 Git 留下的。',
  'git.locked.remedy': '请等这里正在运行的 Git 结束。如果没有，请删除该文件后重试。',
  'git.pushFailed': '推送到 {{remote}} 失败：\n{{output}}',
  'git.pushFailed.remedy': '请解决它报告的问题，然后重试。',
  'git.timedOut': 'git {{command}} 在 {{duration}}内没有响应。',
  'git.unreachable': '无法连接远程仓库 {{remote}}：{{output}}',
  'git.unreachable.remedy':
    '请检查网络连接，并确认 `git fetch {{remote}}` 无需交互即可运行。没有推送任何内容。',
  'git.noFolder.remedy': '请给出 Git 仓库所在的文件夹。',
  'git.noFolder': '没有这个文件夹。',
  'git.missing': '在 PATH 中找不到 Git。',
  'git.notARepository': '此文件夹不在 Git 仓库中。',
  'git.unusableFolder': 'Git 无法使用此文件夹：{{output}}',
  'git.notARepository.remedy': '请打开仓库的工作目录，或在此运行 `git init` 并完成首次提交。',
  'git.setIdentity':
    '请运行 `git config --global user.name "你的姓名"` 和 `git config --global user.email you@example.com`。',
  'git.install': '请安装 Git {{major}}.{{minor}} 或更高版本。',
  'git.tooOld': '当前是 {{version}}，版本太旧。',
  'git.noCommits': '此仓库没有提交，任务没有起点。',
  'git.noCommits.remedy': '请完成首次提交：`git add -A && git commit -m "Start"`。',
  'git.noIdentity': 'Git 不知道你是谁，无法提交智能体的工作。',
  'git.submodulesFailed': '无法检出子模块：{{output}}',
  'git.submodulesFailed.remedy':
    '请让 `git submodule update --init` 能正常运行，或把 worktree.submodules 设为 false。',
  'git.cannotDecrypt': '此文件由 git-crypt 加密，但在这里无法解密，因此无法创建工作树。',
  'git.cannotDecrypt.remedy': '请安装 git-crypt，并在你的工作目录中运行 `git-crypt unlock`。',
  'git.filterFails': '此文件需要 Git 过滤器 {{name}}，但它运行失败，因此无法创建工作树：{{output}}',
  'git.filterFails.remedy':
    '请安装或修复 `git config filter.{{name}}.smudge` 或 `.process` 指定的程序。',
  'git.branchInTheWay': '存在名为 {{other}} 的分支时，Git 无法创建分支 {{branch}}。',
  'git.branchInTheWay.remedy': '请重命名该分支，其提交会保留：`git branch -m {{other}} {{free}}`。',
  'git.notOwned': '此仓库属于其他用户，因此 Git 拒绝在其中工作。',
  'git.notOwned.remedy': '如果你信任它，请在 {{folder}} 中运行 `git status`，再运行它建议的命令。',
  'git.noWorkingTree': '这是裸仓库或 Git 目录，其中没有工作文件。',
  'git.noWorkingTree.remedy':
    '请打开它的某个工作树。`git worktree list` 可列出工作树，`git worktree add <folder> <branch>` 可创建工作树。',
  'commit.messageRefused':
    'Git 钩子拒绝了提交说明“{{subject}}”，以及尝试过的其他所有写法：{{output}}',
  'commit.messageRefused.remedy':
    '请在 .cc-spec/config.yaml 中把 commit.template 设为钩子接受的格式，然后重试。如果钩子在工作树中缺少工具，请在 worktree.setup 中安装。工作内容已保留。',
  'commit.signerFailed': 'Git 已设置为签名提交，但签名失败：{{output}}',
  'commit.signerFailed.remedy':
    '请解锁签名密钥或修正 user.signingKey，直到 `git commit` 无需在终端询问即可完成，然后重试。工作内容不会丢失。',
} as const
