import { Crosshair } from 'lucide-react'
import { useLayout } from '../layout'
import { t } from '../preferences'
import { Button } from '../ui/Button'
import { selectionInDocument } from '../viewer/selection'
import { useViewer } from '../viewer/store'
import { editCell } from './actions'
import { useTables } from './store'

/** Offered while the chosen cell's own document is open. */
export function UseSelectedLines() {
  const { current, chosen } = useTables()
  const isInUse = useLayout(({ tool }) => tool === 'table')
  const open = useViewer(({ view }) => view?.docId)
  if (!isInUse || !current || !chosen || chosen.doc !== open) return null
  const point = () => {
    const source = selectionInDocument()
    getSelection()?.removeAllRanges()
    if (source) void editCell({ id: current.id, ...chosen }, { source })
  }
  return (
    <Button icon={Crosshair} className="primary" onClick={point}>
      {t('Use for cell')}
    </Button>
  )
}
