import { focusOn, show } from '../layout'
import { setScope } from '../state/scope'
import { selectedText } from '../viewer/selection'
import { useViewer } from '../viewer/store'
import { useChats } from './store'

export function askAboutSelection(): void {
  const selected = selectedText()
  const { view } = useViewer.getState()
  if (!selected || !view) return
  setScope([view.docId])
  useChats.setState(({ draft }) => ({ draft: `“${selected.text}”\n${draft}` }))
  show({ tool: 'ask' })
  focusOn('message')
}
