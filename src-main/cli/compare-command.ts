import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import type { Command } from 'commander'
import type { Change, Compared } from '../contract/comparison'
import { PinciteError } from '../contract/errors'
import { notice } from '../contract/notice'
import { count } from '../contract/wording'
import type { InEnglish } from '../contract/words'
import { oneLine } from './inert'
import type { Session } from './session'
import { paint } from './terminal'
import { placeOf } from './views'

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
    .action(async (before: string, after: string, { export: path }: { export?: string }) => {
      if (path !== undefined && existsSync(path))
        throw new PinciteError('usage', notice('check.wouldOverwrite', { path }))
      const compared = await call('compare', { before, after })
      terminal.result(compared, comparedView)
      for (const each of compared.notices) terminal.warn(each)
      if (path === undefined) return
      const { base64 } = await call('compare.redline', { before, after })
      await writeFile(path, base64, { encoding: 'base64', flag: 'wx' })
    })
}
