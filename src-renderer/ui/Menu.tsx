import { Check, type LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { Fragment, type ReactNode, useState } from 'react'

/** `checked` makes it one of a set of choices. */
export type MenuItem = { key?: string; label: string; icon?: LucideIcon; checked?: boolean; onSelect(): unknown }
/** `groups` is only called when the menu opens. */
type Props = { children: ReactNode } & ({ items: readonly MenuItem[] } | { groups(): readonly (readonly MenuItem[])[] })

function groupsOf(props: Props, isOpen: boolean) {
  if ('items' in props) return [props.items]
  return isOpen ? props.groups() : []
}

/** `children` is the button that opens it. */
export function Menu(props: Props) {
  const [isOpen, setOpen] = useState(false)
  const groups = groupsOf(props, isOpen).filter((items) => items.length > 0)
  return (
    <DropdownMenu.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      <DropdownMenu.Trigger asChild>{props.children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align="end" sideOffset={4} collisionPadding={8}>
          {[...groups.entries()].map(([i, items]) => (
            <Fragment key={i}>
              {i > 0 && <DropdownMenu.Separator className="menu-separator" />}
              {items.map(({ key, label, icon: Icon, checked, onSelect }) => {
                const Item = checked === undefined ? DropdownMenu.Item : DropdownMenu.CheckboxItem
                return (
                  // The menu gives the focus back as it closes, so what it starts comes after that.
                  <Item
                    key={key ?? label}
                    className="menu-item"
                    checked={checked}
                    onSelect={() => setTimeout(onSelect)}
                  >
                    {Icon && <Icon />}
                    <span className="truncate fill">{label}</span>
                    {checked && <Check />}
                  </Item>
                )
              })}
            </Fragment>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
