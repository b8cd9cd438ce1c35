import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'

type Props = ComponentProps<'button'> & { icon: LucideIcon; label: string }

export function IconButton({ icon: Icon, label, className = '', ...props }: Props) {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  )
}
