import { MessageSquare, Quote } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { t } from '../preferences'
import { Button } from '../ui/Button'
import { IconButton } from '../ui/IconButton'
import { copyWithReference, selectedText } from '../viewer/selection'
import { askAboutSelection } from './ask-about-selection'

/** What can be done with the selected text. It keeps to the foot of the viewer, so that it never hides that text. */
export function SelectionBar({ children }: { children: ReactNode }) {
  const [hasSelection, setHasSelection] = useState(false)
  useEffect(() => {
    const update = () => setHasSelection(selectedText() !== null)
    document.addEventListener('selectionchange', update)
    return () => document.removeEventListener('selectionchange', update)
  }, [])
  return (
    hasSelection && (
      <div
        className="floating selection-bar"
        role="toolbar"
        aria-label={t('Selected text')}
        onMouseDown={(event) => event.preventDefault()}
      >
        {children}
        <IconButton icon={Quote} label={t('Copy with reference')} onClick={copyWithReference} />
        <Button
          icon={MessageSquare}
          aria-label={t('Ask about this')}
          title={t('Ask about this')}
          onClick={askAboutSelection}
        >
          <span className="roomy">{t('Ask about this')}</span>
        </Button>
      </div>
    )
  )
}
