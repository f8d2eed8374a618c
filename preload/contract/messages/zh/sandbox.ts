export const sandbox = {
  'sandbox.available': '智能体的命令无需确认即可运行，且不能写入其工作树之外。',
  'sandbox.unavailable': '{{why}}智能体运行命令前会询问。',
  'sandbox.noneHere': '此系统没有沙箱。',
  'sandbox.noneHere.remedy': '在 Windows 上，请在 WSL 2 中运行 Wavedeck 以获得沙箱。',
  'sandbox.missing': '它需要 {{missing}}。',
  'sandbox.missing.remedy': '请用包管理器安装这两个程序，如 `sudo apt install bubblewrap socat`。',
  'sandbox.refused': '此系统不允许 bubblewrap 启动沙箱：{{output}}',
  'sandbox.refused.remedy':
    '请允许 `bwrap` 使用用户命名空间。在 Ubuntu 24.04 及以后的版本上需要一个 AppArmor 配置，在容器中则需要修改容器自身的设置。',
  'sandbox.asksForHost': '请求从沙箱访问 {{hosts}}',
  'sandbox.asksForFolder': '请求从沙箱写入 {{folders}}',
  'sandbox.sharedRequest': '{{request}}。你的允许或拒绝同样适用于另外 {{others}} 个相同的请求。',
  'sandbox.checksNeed': '在沙箱中，{{why}}。在你自己的提交上，它只缺少 {{needs}}',
  'sandbox.checksNeedOutside':
    '在沙箱中，{{why}}。在你自己的提交上，这只在沙箱中发生，例如用到了套接字或 Docker。如果允许，检查、环境准备和 Git 钩子将在沙箱之外运行智能体的代码',
  'sandbox.refusedProgram': '沙箱阻止了它。如需放行，请允许 {{rules}}。',
  'sandbox.ownSettings':
    '它要写入自己的设置，而沙箱将这些设置保持为只读。请先在终端中启动它一次，然后继续。',
  'sandbox.mayBeCause':
    '它在沙箱中运行。如果它在终端中能正常工作，请用 `Sandbox(…)` 规则允许它的主机或文件夹，或在 agents.custom 下定义它并设置 `sandbox: false`。',
  'sandbox.badRule': '“{{rule}}”不是沙箱规则。',
  'sandbox.badRule.remedy':
    '请写成 `Sandbox(example.com)`、`Sandbox(/a/folder)` 或 `Sandbox(checks outside)`。',
  'sandbox.noEngine': '沙箱中的命令无法连接引擎。请在沙箱之外运行此命令。',
} as const
