import { Search } from 'lucide-react'

type Props = { id?: string; label: string; value: string; onChange(value: string): void }

export function SearchField({ id, label, value, onChange }: Props) {
  return (
    <label className="field search-field">
      <Search />
      <input
        id={id}
        type="search"
        dir="auto"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  )
}
