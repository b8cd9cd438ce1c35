import { StickyNote } from 'lucide-react'
import { t } from '../preferences'
import { IconButton } from '../ui/IconButton'
import { highlightSelection } from './actions'
import { Colours } from './Colours'

export const HighlightButtons = () => (
  <>
    <Colours onChoose={highlightSelection} />
    <IconButton
      icon={StickyNote}
      label={t('Highlight with a note')}
      onClick={() => highlightSelection('yellow', true)}
    />
  </>
)
