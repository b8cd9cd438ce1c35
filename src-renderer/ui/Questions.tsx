import { create } from 'zustand'
import { t } from '../preferences'
import { Dialog } from './Dialog'

type Question = {
  title: string
  action: string
  text?: string
  /** A box to tick. */
  option?: string
  field?: { label: string; value?: string; isSecret?: boolean }
  danger?: boolean
}
type Reply = { value: string; ticked: boolean }

const useQuestion = create<{ open: (Question & { reply(reply: Reply | null): void }) | null }>(() => ({ open: null }))

/** Asks for a name or a confirmation. Null if the user cancels. */
export const askUser = (question: Question) =>
  new Promise<Reply | null>((reply) => useQuestion.setState({ open: { ...question, reply } }))

export const askName = async (title: string, value = '') =>
  (await askUser({ title, action: t('Save'), field: { label: t('Name'), value } }))?.value.trim() || null

export function Questions() {
  const { open } = useQuestion()
  if (!open) return null
  const { title, action, text, option, field, danger } = open
  const close = (reply: Reply | null) => {
    useQuestion.setState({ open: null })
    open.reply(reply)
  }
  return (
    <Dialog title={title} className="question-dialog" onClose={() => close(null)}>
      <form
        className="stack"
        action={(form) => close({ value: String(form.get('value') ?? ''), ticked: form.has('ticked') })}
      >
        {text && <p>{text}</p>}
        {field && (
          <input
            className="field"
            name="value"
            type={field.isSecret ? 'password' : 'text'}
            aria-label={field.label}
            placeholder={field.label}
            defaultValue={field.value}
            required
          />
        )}
        {option && (
          <label className="row">
            <input type="checkbox" name="ticked" /> {option}
          </label>
        )}
        <div className="row end">
          <button type="button" className="button" onClick={() => close(null)}>
            {t('Cancel')}
          </button>
          <button type="submit" className={danger ? 'button danger' : 'button primary'}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  )
}
