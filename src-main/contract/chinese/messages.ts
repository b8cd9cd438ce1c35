/** The core's messages, which are recognised by these patterns. */
export const CHINESE_MESSAGES: Record<string, string> = {
  // Counts and places
  '{}: {}': '{0}：{1t}',
  '{} documents': '{0} 份文档',
  '1 document': '1 份文档',
  '{} pages': '{0} 页',
  '1 page': '1 页',
  '{} lines': '{0} 行',
  '1 line': '1 行',
  '{} files': '{0} 个文件',
  '1 file': '1 个文件',
  '{} passages': '{0} 个段落',
  '1 passage': '1 个段落',
  '{} questions': '{0} 个问题',
  '1 question': '1 个问题',
  '{} sentences': '{0} 句',
  '1 sentence': '1 句',
  '{} cells': '{0} 格',
  '{} requests': '{0} 次请求',
  '1 request': '1 次请求',
  '1 cell': '1 格',
  '{} formulas': '{0} 个公式',
  '1 formula': '1 个公式',
  '{} supported': '{0} 句有依据',
  '{} partly supported': '{0} 句部分有依据',
  '{} not supported': '{0} 句没有依据',
  '{} not checked': '{0} 句未核对',
  'p. {}': '第 {0} 页',
  'pp. {}': '第 {0} 页',
  'p. {} (page {})': '第 {0} 页（总第 {1} 页）',
  'row {}': '第 {0} 行',
  'rows {}': '第 {0} 行',
  'Speaker notes': '演讲者备注',
  'about {} seconds': '约 {0} 秒',
  'about {} minutes': '约 {0} 分钟',
  'part {} of {}': '第 {0} 部分（共 {1} 部分）',
  'the whole text': '全文',

  // Steps
  'Page {} of {}': '第 {0} 页，共 {1} 页',
  'Reading {}': '正在读取 {0t}',
  'Searching {}': '正在搜索 {0t}',
  'Checking {}': '正在核对 {0t}',
  'Writing again, closer to the source': '正在贴近原文重写',
  'Writing with {}': '正在用 {0} 撰写',
  'Checking each sentence': '正在逐句核对',
  'Reading {}, {} left': '正在阅读{0t}，还需{1t}',
  'Combining {} parts': '正在合并 {0} 个部分',
  'Copying files': '正在复制文件',
  '{} ({} of {})': '{0}（{1} / {2t}）',
  'Stopped.': '已停止。',

  // Requests
  'A language is given by its Tesseract code, such as deu or chi_tra':
    '请使用 Tesseract 的语言代码，例如 deu 或 chi_tra',
  'The name is empty': '名称不能为空',
  'The text is empty': '内容不能为空',
  'The text is over {} characters; add long text as a document': '内容超过 {0} 个字符；长文本请作为文档添加',
  'Give either a text or a file': '请提供文本或文件中的一种',
  'The window may not call {}.': '窗口无权调用 {0}。',
  'Drop or pick {} again to use it.': '请重新拖入或选择 {0}。',
  'Pincite’s engine stopped unexpectedly. Nothing saved was lost; try again.':
    'Pincite 的引擎意外停止。已保存的内容没有丢失，请重试。',
  'Let answers be sent to {}?': '允许把回答发送到 {0} 吗？',
  'An agent that has the token can then have answers, with text from your documents, posted there.':
    '此后，持有令牌的智能体可以让回答（含你文档中的文字）发送到那里。',
  'Watch {}?': '监视 {0} 吗？',
  'The files that are there now are read into the library, and it is kept in step with them.':
    '那里现有的文件会被读入文库，文库此后与之保持同步。',
  'Send your text to {}?': '把你的文本发送到 {0} 吗？',

  // The library
  'This library was saved by a newer Pincite (format {}; this one reads up to {}). Update Pincite to open it. Nothing was changed.':
    '这个文库由较新版本的 Pincite 保存（格式 {0}，当前版本最高支持 {1}）。请更新 Pincite 后再打开。文库未作任何改动。',
  'This folder holds no sound Pincite backup. Nothing was changed.':
    '这个文件夹里没有完好的 Pincite 备份。文库未作任何改动。',
  'The backup could not be written ({}).': '无法写入备份（{0}）。',
  'The file could not be written ({}).': '无法写入文件（{0}）。',
  'The table has been deleted.': '表格已被删除。',
  'The chat has been deleted.': '对话已被删除。',
  'There are no documents to ask. Add some first.': '还没有可提问的文档，请先添加。',
  'There are no documents to check against. Add some first.': '还没有可供核对的文档，请先添加。',
  'The document is not a PDF.': '这份文档不是 PDF。',
  'The document was removed while it was being added. Add it again.': '文档在添加过程中被移除了，请重新添加。',
  'The original is no longer where it was. The library has its own copy.': '原文件已不在原来的位置。文库中有它的副本。',
  'The library has no document "{}".': '文库中没有文档“{0}”。',
  '"{}" names {} documents. Give an id or a path:{}': '有 {1} 份文档名为“{0}”。请给出编号或路径：{2}',
  'The library has no collection "{}".': '文库中没有分组“{0}”。',
  'The document has been removed from the library.': '文档已从文库中移除。',
  "The library's copy of this file is missing. Add the file again to restore it.":
    '文库中这份文件的副本丢失了。重新添加该文件即可恢复。',
  "The library's copy is missing.": '文库中的副本丢失了。',
  '{} were read by OCR, or not in full.': '{0t}经文字识别读取，或未能完整读取。',
  'The index could not be written ({}).': '无法写入索引（{0}）。',
  '{} holds no docstore.json.': '{0} 中没有 docstore.json。',
  '{} already holds an index. Choose another folder.': '{0} 中已有索引，请另选文件夹。',
  'docstore.json is damaged, or is not from Python LlamaIndex.':
    'docstore.json 已损坏，或并非出自 Python 版 LlamaIndex。',
  'The index holds no text. Its nodes may be kept in a vector database.':
    '索引中没有文本，其节点可能存放在向量数据库中。',
  'There is no folder {}.': '文件夹 {0} 不存在。',
  'It is already watched, as part of {}.': '它属于 {0}，已在监视之中。',
  '{} is not watched.': '{0} 未被监视。',

  // Models
  'Searched without {}. {}': '本次搜索未使用{0t}。{1t}',
  vectors: '向量',
  reranking: '重排',
  '{} ({}) is not an address. Use a form like 127.0.0.1:11434.':
    '{0t}（{1}）不是有效的地址。格式应如 127.0.0.1:11434。',
  That: '所填内容',
  'OLLAMA_HOST ({}) is another machine. To send your text there, choose it in Settings or run: pincite models server {}':
    'OLLAMA_HOST（{0}）是另一台电脑。要把文本发往那里，请在设置中选择，或运行：pincite models server {1}',
  'Could not download {}. Search works without, less well.': '无法下载 {0}。没有它也能搜索，但效果较差。',
  "That is Ollama's cloud, not a machine of yours.": '那是 Ollama 的云服务，不是你自己的电脑。',
  'Ollama could not install {} ({}).': 'Ollama 无法安装 {0}（{1t}）。',
  'the connection ended': '连接中断',
  'This is no model. Choose a GGUF file, a folder of safetensors weights, or a folder with the built-in search models.':
    '这不是模型。请选择 GGUF 文件、safetensors 权重文件夹，或存有内置搜索模型的文件夹。',
  'The chat model is turned off. Choose an Ollama model for written answers.':
    '对话模型已关闭。如需撰写的回答，请选择一个 Ollama 模型。',
  'Ollama has no local chat model. For written answers, run: {}':
    'Ollama 中没有本地对话模型。如需撰写的回答，请运行：{0}',
  'Ollama is not running. For written answers, start it or install it from ollama.com, then run: {}':
    'Ollama 没有运行。如需撰写的回答，请启动它（或从 ollama.com 安装），然后运行：{0}',
  'Could not download {} ({}). It can also be added from a {} file.': '无法下载 {0}（{1}）。也可以从 {2} 文件添加。',
  'This is not language data for Tesseract 4 or later.': '这不是适用于 Tesseract 4 及以上版本的语言数据。',
  'Name the file by its language, as in deu{}.': '请用语言代码命名文件，例如 deu{0}。',
  '{} comes with Pincite.': 'Pincite 已自带 {0}。',
  '{} is not a language that you added.': '{0} 不是你添加的语言。',
  '{} stopped before it had finished ({}). Try again.': '{0} 未完成就停止了（{1t}），请重试。',
  '{} returned no usable vectors.': '{0} 没有返回可用的向量。',
  "{} runs in Ollama's cloud, so your documents would leave this machine. Choose a local model.":
    '{0} 在 Ollama 的云端运行，你的文档会因此离开本机。请选择本地模型。',
  "The text is longer than the model's window, and Pincite never cuts it unseen.":
    '文本超出了模型的上下文长度，而 Pincite 不会悄悄截断它。',
  'Ollama answered with an error: {}': 'Ollama 返回了错误：{0}',
  'Ollama does not answer at {}. Start it and try again.': '{0} 上的 Ollama 没有响应。请启动后重试。',
  'Ollama has no model named {}. Run: ollama pull {}': 'Ollama 中没有名为 {0} 的模型。请运行：ollama pull {1}',
  '{} is not {} model.': '{0} 不是{1t}模型。',
  'an embedding': '向量',
  'a chat': '对话',
  'The program at {} does not answer as Ollama does.': '{0} 上的程序似乎不是 Ollama。',
  'The model in {} cannot be loaded ({}). Delete it and run: pincite models download':
    '无法加载 {0} 中的模型（{1}）。请将其删除后运行：pincite models download',
  'A connection to {} was blocked: nothing leaves this machine unasked.':
    '已阻止与 {0} 的连接：未经同意，任何内容都不会离开本机。',
  'Search is weaker without {}. Run: pincite models download':
    '缺少 {0}，搜索效果会变差。请运行：pincite models download',
  'The embedder reads only English, so other languages in {} are found by keywords alone. A multilingual one such as {} reads them.':
    '向量模型只懂英文，因此 {0t}中的其他语言只能按关键词查找。{1} 等多语言模型可以读懂它们。',
  'its reply was malformed': '它的回复格式有误',
  'it wrote on past its limit': '它超出长度上限后仍在输出',
  'it made no progress': '长时间没有进展',

  // Files
  'There is no such file or folder.': '文件或文件夹不存在。',
  'You do not have permission to read it.': '你没有读取它的权限。',
  'Another program has locked it. Close that program and try again.': '它被其他程序锁定了。请关闭那个程序后重试。',
  'It cannot be read ({}).': '无法读取（{0}）。',
  'The file is {} MB. The limit is {} MB.': '文件大小为 {0} MB，上限是 {1} MB。',
  'It is {}not an ordinary file.': '它{0t}不是普通文件。',
  'a folder, ': '是文件夹，',
  'The folder holds no files.': '文件夹里没有文件。',
  '"{}" is not a known encoding. Try utf-8, gb18030, big5 or windows-1252.':
    '无法识别编码“{0}”。可试试 utf-8、gb18030、big5 或 windows-1252。',
  'This is a binary file of a kind that Pincite does not read.': 'Pincite 不能读取这种二进制文件。',
  'The text encoding is a guess ({}). If letters look wrong, choose another encoding.':
    '文本编码是推测的（{0}）。如有乱码，请另选编码。',
  'Some characters are not valid {} and could not be read.': '部分字符不是有效的 {0} 编码，无法读取。',
  'This is {}.': '这是{0t}。',
  'an archive that is not a ZIP file. Unpack it first': '非 ZIP 格式的压缩包，请先解压',
  'a HEIC picture. Save it as JPEG first': 'HEIC 图片，请先另存为 JPEG',
  'sound or video, which Pincite does not read': '音频或视频，Pincite 不能读取',
  'This Office file is encrypted. Save a copy without its password, and add that.':
    '这份 Office 文件已加密。请另存一份不带密码的副本再添加。',
  'The Office file is damaged or incomplete, or of a kind that Pincite does not read.':
    '这份 Office 文件已损坏、不完整，或属于 Pincite 不能读取的类型。',
  'The picture has more than {} million pixels, which is the limit.': '图片超过了 {0} 百万像素的上限。',
  'The picture is damaged or incomplete ({}).': '图片已损坏或不完整（{0}）。',
  'The picture has {} pages. The limit is {}.': '图片有 {0} 页，上限是 {1} 页。',
  'The file is empty.': '文件是空的。',
  'Archives and emails are nested more than {} deep, which is the limit.': '压缩包和邮件的嵌套超过了 {0} 层的上限。',
  'The file holds no text.': '文件中没有文本。',
  'The file is named as a {} but is not one. It may be damaged.': '文件扩展名是 {0}，内容却不是，可能已损坏。',
  'The reader crashed on this file. It may be damaged, or need more memory than there is.':
    '读取这份文件时发生崩溃。文件可能已损坏，或内存不足。',
  'Reading made no progress for {} seconds.': '读取已有 {0} 秒没有进展。',
  'A quotation mark is never closed, so some values may be in the wrong column.':
    '有一个引号没有闭合，部分数值可能错列。',
  'The file holds no result for {}. Open and save it in a spreadsheet program.':
    '文件中有 {0t}没有计算结果。请用电子表格软件打开并保存一次。',
  'The workbook is encrypted. Save a copy without its password, and add that.':
    '工作簿已加密。请另存一份不带密码的副本再添加。',
  'The workbook is damaged or incomplete ({}).': '工作簿已损坏或不完整（{0}）。',
  'The PDF is damaged or incomplete ({}).': 'PDF 已损坏或不完整（{0}）。',
  'The password does not open this PDF.': '这个密码打不开此 PDF。',
  'The PDF is locked with a password.': 'PDF 设有密码。',
  'The PDF has {} pages. The limit is {}.': 'PDF 有 {0} 页，上限是 {1} 页。',
  'Every page is blank.': '所有页面都是空白的。',
  'The file is encrypted. Save a copy without its protection, and add that.':
    '文件已加密。请另存一份不带保护的副本再添加。',
  'The file is past a limit of its reader ({}).': '文件超出了读取器的限制（{0}）。',
  'The file is damaged or incomplete ({}).': '文件已损坏或不完整（{0}）。',
  'Page {} may hold text in pictures, which will be read as indexing goes on.':
    '第 {0} 页的图片中可能有文字，将在建立索引时读取。',
  'Pages {} may hold text in pictures, which will be read as indexing goes on.':
    '第 {0} 页的图片中可能有文字，将在建立索引时读取。',
  'Reading pictures': '正在读取图片',
  'Its pictures were read by OCR, which can make mistakes.': '其中的图片经文字识别读取，可能有误。',
  'It holds only pictures, in which no text could be read.': '其中只有图片，未能识别出文字。',
  'The archive holds nothing that Pincite can read.': '压缩包中没有 Pincite 能读取的内容。',
  'The email is damaged or incomplete ({}).': '邮件已损坏或不完整（{0}）。',
  '{} was not read. {}': '未读取 {0}。{1t}',
  'The password does not open this archive.': '这个密码打不开此压缩包。',
  'The archive is locked with a password.': '压缩包设有密码。',
  'The file unpacks to more than {} MB, which is the limit.': '文件解压后超过了 {0} MB 的上限。',
  'The file holds more than {} files, which is the limit.': '其中的文件超过了 {0} 个的上限。',
  'Page {} held text that had to be read by OCR, which can make mistakes.': '第 {0} 页有文字经文字识别读取，可能有误。',
  'Pages {} held text that had to be read by OCR, which can make mistakes.':
    '第 {0} 页有文字经文字识别读取，可能有误。',
  'Page {} could not be read: a picture, handwriting, a language with no OCR data, or damage. Answers may miss what is there.':
    '第 {0} 页无法读取：可能是图片、手写内容、缺少识别数据的语言，或已损坏。回答可能遗漏其中的内容。',
  'Pages {} could not be read: a picture, handwriting, a language with no OCR data, or damage. Answers may miss what is there.':
    '第 {0} 页无法读取：可能是图片、手写内容、缺少识别数据的语言，或已损坏。回答可能遗漏其中的内容。',
  'Reading it takes more memory than is allowed for a file of its size.':
    '读取它所需的内存超过了这种大小的文件的上限。',
  'Its content is nested too deeply to be read.': '它的内容嵌套过深，无法读取。',
  'Its Markdown is nested too deeply, so it was read as plain text.': '它的 Markdown 嵌套过深，因此按纯文本读取。',

  // Answers
  'The sources are in another language. These are the lines that were read.': '原文是另一种语言。这些是所阅读的原文。',
  'The table’s unit, such as millions, is left out: {}.': '遗漏了表格的单位（如百万）：{0}。',
  'Not in the cited lines: {}.': '所引原文中没有：{0}。',
  'Its figures match; its wording was not checked.': '数字相符，措辞未核对。',
  'Its wording was not checked.': '措辞未核对。',
  'The source is in another language. {}': '原文是另一种语言。{0t}',
  'No source line says this.': '原文中没有这样的说法。',
  'Not confirmed: {} is not in the source and does not follow from its figures.':
    '无法确认：原文中没有{0}，也无法由其中的数字算出。',
  'Computed: {}': '计算得出：{0}',
  'The source says the opposite: one of the two is negated.': '与原文相反：其中一方是否定说法。',
  'The source says this of something else.': '原文说的是另一对象。',
  'The source gives this role to another party.': '原文中这一角色属于另一方。',
  'The nearest lines hold little of this.': '最接近的原文与此相差很远。',
  'The cited lines hold only part of this.': '所引原文只包含其中一部分。',
  "{} less relevant lines did not fit the model's window.": '有 {0} 行相关性较低的原文超出了模型的上下文长度。',
  'These are the sentences that best stand for the text, not a written summary.':
    '这些是最能代表全文的原句，而不是撰写的摘要。',
  'These are the lines that use the words of your question. Items worded otherwise may be missing.':
    '这些是含有问题中词语的原文，措辞不同的条目可能遗漏。',
  '{} more matching lines are not shown.': '另有 {0} 行匹配的原文未显示。',
  'The model did not cover every document, so lines from the rest are quoted after its answer.':
    '模型没有涵盖每份文档，其余文档的原文摘引在回答之后。',
  'The documents did not support what {} wrote, so it is not shown.': '{0} 所写的内容在文档中没有依据，因此不予显示。',
  'Only {} of {} documents were compared. A table asks every document.':
    '{1} 份文档中只比较了 {0} 份。用表格可以向每份文档提问。',
  '{} that matched less well went unread. Choose documents to have them read.':
    '有 {0t}匹配度较低，未被阅读。勾选文档即可阅读它们。',
  'The question and its source lines were sent to {}.': '问题及相关原文已发往 {0}。',
  'Nothing on this was found in {}.': '在 {0} 中没有找到相关内容。',
  'Stopped with {} of {} lines unread.': '已停止，{1} 行中有 {0} 行未读。',
  'Stopped before the answer was complete.': '回答未完成就停止了。',
  'The model reached its length limit, so the answer may be incomplete.': '模型达到了长度上限，回答可能不完整。',
  'Not searched, because no longer in the library: {}.': '有 {0t}已不在文库中，因此未搜索。',

  // Serving other agents
  'Port {} is in use. Choose another.': '端口 {0} 已被占用，请换一个。',
  'The agent could not listen ({}).': '无法监听端口（{0}）。',
  'Only an agent on loopback may do without a token.': '只有监听本机回环地址时才可以不用令牌。',
  'Another Pincite is already serving this library.': '另一个 Pincite 已在为这个文库提供服务。',
  'A host is given by its name alone, such as hooks.example.org': '只需填写主机名，例如 hooks.example.org',
  '{} has only {}.': '{0} 只有 {1t}。',
  '{} read. Ask a question.': '已读取 {0t}，请提问。',

  // Faults and repair
  'The library in {} cannot be saved: the disk is full.': '{0} 中的文库无法保存：磁盘已满。',
  'The library in {} cannot be written to: it is read-only, or belongs to another user.':
    '{0} 中的文库无法写入：它是只读的，或属于其他用户。',
  'The library in {} cannot be saved: the disk refused ({}). It may be full or failing.':
    '{0} 中的文库无法保存：磁盘拒绝写入（{1}），可能已满或出现故障。',
  'The library in {} is held by another program.': '{0} 中的文库正被其他程序占用。',
  'The library in {} cannot be made: a file is in the way.': '无法在 {0} 创建文库：已有同名文件。',
  'The library in {} is damaged. It has been left as it is. To rebuild it from its stored copies, choose Repair in the window or run: pincite repair':
    '{0} 中的文库已损坏，未作任何改动。要用保存的副本重建，请在窗口中点“修复”，或运行：pincite repair',
  "The library's copy of this file is damaged. Add the file again to restore it.":
    '文库中这个文件的副本已损坏。重新添加该文件即可恢复。',
  'Another Pincite has this library open. Close it and try again.': '另一个 Pincite 正在使用这个文库，请关闭后重试。',
  'The built-in embedder crashed. It may need more memory than there is.': '内置嵌入模型崩溃了，可能是内存不足。',
  'Ollama has stopped responding. Restart it and try again.': 'Ollama 没有响应，请重启后再试。',
  Repairing: '正在修复',
  'Another program holds the library’s copy open. It will be deleted when Pincite next starts.':
    '另一个程序正在占用文库中的副本，Pincite 下次启动时会将其删除。',
  'The command is installed as {}': '命令已安装为 {0}',
  'Move Pincite to the Applications folder first.': '请先把 Pincite 移到“应用程序”文件夹。',
  'The restore was cut short. Try again.': '恢复被中断，请重试。',
  "The library's copy of this file is missing or damaged. Add the file again to restore it.":
    '文库中这份文件的副本丢失或损坏了。重新添加该文件即可恢复。',
  'The backup lacks a sound copy of {} ({}). Nothing was changed.':
    '备份中有 {0t}缺少完好的副本（{1}）。文库未作任何改动。',
}
