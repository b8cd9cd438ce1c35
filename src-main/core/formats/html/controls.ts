import { type Element, isTag } from 'domhandler'
import { DomUtils } from 'htmlparser2'
import { tickBox } from '../flow/symbols'
import { mathMl } from '../office/equation'

function mathOf(element: Element): string {
  const parts = element.children.filter(isTag)
  return mathMl(
    element.name.replace(/.*:/, ''),
    parts.length > 0 ? parts.map(mathOf) : [DomUtils.textContent(element).trim()],
  )
}

function chosenIn(select: Element): string {
  const options = DomUtils.getElementsByTagName('option', select)
  const chosen = options.filter(({ attribs }) => attribs.selected !== undefined)
  const shown = chosen.length > 0 || select.attribs.multiple !== undefined ? chosen : options.slice(0, 1)
  return shown.map((option) => DomUtils.textContent(option).trim()).join(', ')
}

/** What a form's control or an equation shows. Undefined for any other element. */
export function shownBy(element: Element): string | undefined {
  const { name, attribs } = element
  if (name === 'select') return ` ${chosenIn(element)}`
  if (/^(?:\w+:)?math$/.test(name)) return mathOf(element)
  if (name !== 'input') return undefined
  const type = attribs.type?.toLowerCase() ?? ''
  if (type === 'checkbox' || type === 'radio') return ` ${tickBox(attribs.checked !== undefined)} `
  return attribs.value && type !== 'password' && type !== 'hidden' ? ` ${attribs.value} ` : ''
}
