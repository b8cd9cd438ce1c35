/** The settings page for other agents. */
export const CHINESE_AGENTS: Record<string, string> = {
  'Other agents': '其他智能体',
  'Other agents can ask': '其他智能体可以提问',
  'Serve other agents': '为其他智能体提供服务',
  'A program on this machine that has the token can send files and questions over A2A while Pincite is open.':
    'Pincite 打开期间，本机上持有令牌的程序可以通过 A2A 发送文件并提问。',
  'Answer other agents': '回答其他智能体',
  Port: '端口',
  Address: '地址',
  'Copy the address': '复制地址',
  'Bearer token': '访问令牌',
  'Hide the token': '隐藏令牌',
  'Show the token': '显示令牌',
  'Make a new token': '生成新令牌',
  'Make a new token?': '生成新令牌？',
  'Copy the token': '复制令牌',
  'Agents that have the present token are shut out.': '持有当前令牌的智能体将无法再访问。',
  'Shared collections': '共享的分组',
  'Agents can search only the files that they send, and the collections ticked here.':
    '智能体只能搜索它们发来的文件，以及在此勾选的分组。',
  'The library has no collections yet.': '文库中还没有分组。',
  'Hosts for push notifications': '推送通知的主机',
  'Agents can have answers posted to this machine, and to the hosts listed here.':
    '智能体可以要求把回答推送到本机，或推送到此处列出的主机。',
  'Recent tasks': '最近的任务',
  'Files only': '仅文件',
  'No agent has asked anything yet.': '还没有智能体提问。',
  Working: '处理中',
  Answered: '已回答',
  Cancelled: '已取消',
  Failed: '失败',
}
