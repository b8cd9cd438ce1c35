import { toProblem, wantsPassword } from '../../src-main/contract/errors'
import type { Listed } from '../../src-main/contract/library'
import { call, saveAs } from '../core'
import { say, t } from '../preferences'
import { report } from '../ui/Alerts'
import { askUser } from '../ui/Questions'

export async function saveHighlighted(document: Listed, password?: string): Promise<void> {
  const name = t('{} (highlighted)', document.doc.replace(/\.\w+$/, ''))
  try {
    await saveAs({ kind: 'pdf', name }, await call('notes.pdf', { doc: document.docId, password }))
  } catch (error) {
    const problem = toProblem(error)
    if (!wantsPassword(problem)) return report(error)
    const field = { label: t('Password'), isSecret: true }
    const reply = await askUser({ title: document.doc, text: say(problem.message), action: t('Save'), field })
    if (reply) await saveHighlighted(document, reply.value)
  }
}
