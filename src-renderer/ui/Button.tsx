import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'

type Props = ComponentProps<'button'> & { icon?: LucideIcon }

export function Button({ icon: Icon, className = '', children, ...props }: Props) {
  return (
    <button type="button" className={`button ${className}`} {...props}>
      {Icon && <Icon />}
      {children}
    </button>
  )
}
