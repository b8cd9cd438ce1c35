import { child, children, settingOf, textIn, type Xml } from './xml'

// Equations as a line of plain text, in the way that one would be typed: (a+b)/2, x^2, √(n).

const grouped = (text: string) => (/^[\p{L}\p{N}.]*$|^\([^()]*\)$/u.test(text) ? text : `(${text})`)
const script = (sign: '^' | '_', text: string) => text && sign + grouped(text)

/** One of Word's or PowerPoint's. */
export function officeEquation(element: Xml | undefined): string {
  if (!element) return ''
  const part = (name: string) => officeEquation(child(element, name))
  const parts = (name: string) => children(element, name).map(officeEquation)
  const setting = (name: string) => settingOf(element, `${element.name}Pr`, name)
  const scripts = () => script('_', part('sub')) + script('^', part('sup'))
  switch (element.name) {
    case 't':
      return textIn(element)
    case 'del':
    case 'moveFrom':
      return ''
    case 'r':
      return child(element, 'del') ? '' : children(element).map(officeEquation).join('')
    case 'f':
      return `${grouped(part('num'))}/${grouped(part('den'))}`
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + scripts()
    case 'sPre':
      return scripts() + part('e')
    case 'rad':
      return `${script('^', part('deg'))}√(${part('e')})`
    case 'd':
      return (setting('begChr') ?? '(') + parts('e').join(setting('sepChr') ?? '|') + (setting('endChr') ?? ')')
    case 'nary':
      return `${setting('chr') ?? '∫'}${scripts()} ${part('e')}`
    case 'func':
      return `${part('fName')} ${part('e')}`
    case 'limLow':
      return part('e') + script('_', part('lim'))
    case 'limUpp':
      return part('e') + script('^', part('lim'))
    case 'acc':
      return part('e') + (setting('chr') ?? '\u0302')
    case 'bar':
      return `${part('e')}\u0304`
    case 'm':
      return `[${parts('mr').join('; ')}]`
    case 'mr':
      return parts('e').join(', ')
    case 'eqArr':
      return parts('e').join('; ')
    case 'oMathPara':
      return parts('oMath').join('\n')
    default:
      return children(element).map(officeEquation).join('')
  }
}

/** MathML, from its element's name and the text of each child. */
export function mathMl(name: string, parts: readonly string[]): string {
  const [first = '', second = '', third = ''] = parts
  switch (name) {
    case 'annotation':
    case 'annotation-xml':
    case 'mphantom':
      return ''
    case 'mfrac':
      return `${grouped(first)}/${grouped(second)}`
    case 'msup':
    case 'mover':
      return first + script('^', second)
    case 'msub':
    case 'munder':
      return first + script('_', second)
    case 'msubsup':
    case 'munderover':
      return first + script('_', second) + script('^', third)
    case 'msqrt':
      return `√(${parts.join('')})`
    case 'mroot':
      return `${script('^', second)}√(${first})`
    case 'mfenced':
      return `(${parts.join(', ')})`
    case 'mtable':
      return parts.join('; ')
    case 'mtr':
      return parts.join(' ')
    default:
      return parts.join('')
  }
}

export const mathMlIn = (element: Xml): string =>
  mathMl(element.name, children(element).length > 0 ? children(element).map(mathMlIn) : [textIn(element).trim()])
