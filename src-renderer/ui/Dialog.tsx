import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { t } from '../preferences'
import { IconButton } from './IconButton'

type Props = { title: string; className: string; onClose(): void; children: ReactNode }

export function Dialog({ title, className, onClose, children }: Props) {
  const [opener] = useState(document.activeElement)
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay would add a style element, which the content policy forbids. */}
        <div className="backdrop" />
        <Radix.Content
          className={`floating modal ${className}`}
          aria-describedby={undefined}
          onCloseAutoFocus={() =>
            document.activeElement === document.body && opener instanceof HTMLElement && opener.focus()
          }
          onInteractOutside={(event) =>
            event.target instanceof Element && event.target.closest('.alerts') && event.preventDefault()
          }
        >
          <Radix.Title className="dialog-title truncate">{title}</Radix.Title>
          {children}
          <IconButton icon={X} label={t('Close')} className="dialog-close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
