import type { Command } from 'commander'
import type { Change, Compared } from '../contract/comparison'
import { count } from '../contract/wording'
import type { InEnglish } from '../contract/words'
import { oneLine } from './inert'
import { refuseExisting, writeNew } from './new-file'
import type { Session } from './session'
import { paint } from './terminal'
import { checkedView, columns, placeOf } from './views'

function changeView({ kind, before, after, touches, words, isMoved }: Change): string {
  const title = [isMoved ? 'changed and moved' : kind, touches.length > 0 && `(${touches.join(', ')})`]
    .filter(Boolean)
    .join(' ')
  return [
    paint('bold', title) + words.map((each) => `  “${oneLine(each.before)}” → “${oneLine(each.after)}”`).join(','),
    before &&
      `${paint('red', '-')} ${paint('dim', placeOf(before))}${kind === 'moved' ? '' : `\n    ${oneLine(before.quote)}`}`,
    after && `${paint('cyan', '+')} ${paint('dim', placeOf(after))}\n    ${oneLine(after.quote)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

function comparedView({ related, changes }: InEnglish<Compared>): string {
  if (!related) return 'These documents are unrelated.'
  return [
    ...changes.map(changeView),
    changes.length > 0 ? count(changes.length, 'change') : 'The wording is the same.',
  ].join('\n\n')
}

export function addCompareCommand(root: Command, { call, terminal }: Session): void {
  root
    .command('compare')
    .description('show what changed between two documents of the library')
    .argument('<old>')
    .argument('<new>')
    .option('--export <file>', 'also write a redline to this new Word file')
    .option('--summary', 'also have a chat model say the main changes in plain words')
    .action(async (before: string, after: string, options: { export?: string; summary?: boolean }) => {
      refuseExisting(options.export)
      const compared = await call('compare', { before, after })
      const summary = options.summary ? await call('compare.summary', { before, after }) : undefined
      terminal.result({ ...compared, summary }, () =>
        [comparedView(compared), summary && checkedView(summary)].filter(Boolean).join('\n\n'),
      )
      for (const each of (summary ?? compared).notices) terminal.warn(each)
      if (options.export !== undefined) await writeNew(options.export, await call('compare.redline', { before, after }))
    })

  root
    .command('versions')
    .description('show the earlier versions of files, whose ids "compare" takes')
    .action(async () => {
      const documents = await call('library.list', {})
      const all = documents.flatMap(({ docId, doc, versions }) =>
        versions.map((version) => ({ ...version, doc, latest: docId })),
      )
      const rows = all.map(({ docId, doc, addedAt }) => [docId, doc, new Date(addedAt).toISOString()])
      terminal.results(all, () => (rows.length > 0 ? columns([['ID', 'DOCUMENT', 'ADDED'], ...rows]) : 'None.'))
    })
}
