import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { IconButton } from '../ui/IconButton'
import type { PdfSession, PdfState } from './pdf-session'

type Props = { session: PdfSession; matches: PdfState['matches']; onClose(): void }

export function FindBar({ session, matches, onClose }: Props) {
  const [query, setQuery] = useState('')
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    input.current?.focus()
    return () => session.find('')
  }, [session])
  return (
    <search className="floating find-bar">
      <input
        ref={input}
        className="field"
        aria-label="Find in document"
        placeholder="Find"
        value={query}
        onChange={({ target }) => {
          setQuery(target.value)
          session.find(target.value)
        }}
        onKeyDown={({ key, shiftKey }) => {
          if (key === 'Enter') session.find(query, shiftKey ? 'previous' : 'next')
          if (key === 'Escape') onClose()
        }}
      />
      <output className="muted">
        {query && (matches.total > 0 ? `${matches.current} of ${matches.total}` : 'None')}
      </output>
      <IconButton icon={ChevronUp} label="Previous match" onClick={() => session.find(query, 'previous')} />
      <IconButton icon={ChevronDown} label="Next match" onClick={() => session.find(query, 'next')} />
      <IconButton icon={X} label="Close find" onClick={onClose} />
    </search>
  )
}
