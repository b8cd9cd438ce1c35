import { type ReactNode, useId } from 'react'

type Props = { title: string; action: string; onConfirm(): void; onClose(): void; children: ReactNode }

/** Asks before something that cannot be undone. The browser's own dialog holds the focus and closes on Escape. */
export function Confirm({ title, action, onConfirm, onClose, children }: Props) {
  const titleId = useId()
  const confirm = () => {
    onConfirm()
    onClose()
  }
  return (
    <dialog
      className="floating confirm"
      aria-labelledby={titleId}
      ref={(dialog) => dialog?.showModal()}
      onClose={onClose}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <div className="row">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="button primary" onClick={confirm}>
          {action}
        </button>
      </div>
    </dialog>
  )
}
