import { MessageSquare, Quote } from 'lucide-react'
import { useEffect, useState } from 'react'
import { t } from '../preferences'
import { Button } from '../ui/Button'
import { copyWithReference, selectedText } from '../viewer/selection'
import { askAboutSelection } from './ask-about-selection'

/** What can be done with the selected text. It keeps to the foot of the viewer, so that it never hides that text. */
export function SelectionBar() {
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
        <Button icon={MessageSquare} onClick={askAboutSelection}>
          {t('Ask about this')}
        </Button>
        <Button icon={Quote} onClick={copyWithReference}>
          {t('Copy with reference')}
        </Button>
      </div>
    )
  )
}
