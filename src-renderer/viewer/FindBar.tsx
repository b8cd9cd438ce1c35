import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { t } from '../preferences'
import { IconButton } from '../ui/IconButton'
import { useViewer } from './store'

export type Matches = { current: number; total: number }
export type Find = (query: string, step?: 1 | -1) => void

const close = () => useViewer.setState({ finding: false })

export function FindBar({ find, matches }: { find: Find; matches: Matches }) {
  const [query, setQuery] = useState('')
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    input.current?.focus()
    return () => find('')
  }, [find])
  return (
    <search className="floating find-bar">
      <input
        id="find"
        ref={input}
        className="field"
        aria-label={t('Find in document')}
        placeholder={t('Find')}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value)
          find(target.value)
        }}
        onKeyDown={({ key, shiftKey, nativeEvent }) => {
          if (key === 'Enter' && !nativeEvent.isComposing) find(query, shiftKey ? -1 : 1)
          if (key === 'Escape') close()
        }}
      />
      <output className="muted">
        {query && (matches.total > 0 ? t('{} of {}', matches.current, matches.total) : t('None'))}
      </output>
      <IconButton icon={ChevronUp} label={t('Previous match')} onClick={() => find(query, -1)} />
      <IconButton icon={ChevronDown} label={t('Next match')} onClick={() => find(query, 1)} />
      <IconButton icon={X} label={t('Close find')} onClick={close} />
    </search>
  )
}
