import { type DragEvent, useState } from 'react'
import { admitDropped } from '../core'
import { report } from './Alerts'

const carriesFiles = (event: DragEvent) => event.dataTransfer.types.includes('Files')

/** Makes an element take dropped files and folders. Where such elements nest, the innermost takes the drop. */
export function useFileDrop(onPaths: (paths: string[]) => void) {
  const [isOver, setOver] = useState(false)
  const dropProps = {
    onDragOver(event: DragEvent) {
      if (!carriesFiles(event)) return
      setOver(!event.defaultPrevented)
      event.preventDefault()
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false)
      if (!carriesFiles(event) || event.defaultPrevented) return
      event.preventDefault()
      admitDropped([...event.dataTransfer.files])
        .then((paths) =>
          paths.length > 0 ? onPaths(paths) : report('That is not a file on disk. Save it first, then drop it here.'),
        )
        .catch(report)
    },
  }
  return { isOver, dropProps }
}
