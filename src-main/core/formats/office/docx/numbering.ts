import type { ListLevel } from '../../flow/list-counter'
import { styleShownBy } from '../../flow/number-styles'
import { MAX_LIST_LEVEL, type WordList, WordLists } from '../word/lists'
import { child, children, descendants, numberSettingOf, settingOf, switchOf, type Xml } from '../xml'
import type { Styles } from './styles'

function levelOf(level: Xml): ListLevel {
  const { val = 'decimal', format = '' } = descendants(level, 'numFmt')[0]?.attrs ?? {}
  return {
    style: val === 'custom' ? styleShownBy(format) : val,
    template: settingOf(level, 'lvlText') ?? '',
    start: numberSettingOf(level, 'start') ?? 0,
    restartsAfter: numberSettingOf(level, 'lvlRestart'),
    isLegal: switchOf(level, 'isLgl'),
  }
}

const atLevel = (elements: readonly Xml[], level: number) => elements.find(({ attrs }) => Number(attrs.ilvl) === level)

/** The lists of a DOCX file, and the level that each paragraph style is tied to. */
export function readNumbering(numbering: Xml | undefined, styles: Styles) {
  const definitions = new Map(children(numbering, 'abstractNum').map((one) => [one.attrs.abstractNumId, one]))
  const instances = new Map(children(numbering, 'num').map((one) => [Number(one.attrs.numId), one]))
  const definitionOf = (instance: Xml | undefined) => definitions.get(settingOf(instance, 'abstractNumId'))
  const lists = new Map<number, WordList>()
  const styleLevels = new Map<string | undefined, number>()
  for (const [id, instance] of instances) {
    const named = definitionOf(instance)
    const viaStyle = styles.style(settingOf(named, 'numStyleLink')).paragraph.listId
    const definition = definitionOf(instances.get(viaStyle ?? id)) ?? named
    const list: WordList = { definition: definition?.attrs.abstractNumId ?? '', levels: [], restarts: new Map() }
    for (let i = 0; i <= MAX_LIST_LEVEL; i++) {
      const override = atLevel(children(instance, 'lvlOverride'), i)
      const level = child(override, 'lvl') ?? atLevel(children(definition, 'lvl'), i)
      const restart = numberSettingOf(override, 'startOverride')
      list.levels[i] = level && levelOf(level)
      if (restart !== undefined) list.restarts.set(i, restart)
      if (settingOf(level, 'pStyle')) styleLevels.set(settingOf(level, 'pStyle'), i)
    }
    lists.set(id, list)
  }
  return { lists: new WordLists(lists), styleLevels }
}
