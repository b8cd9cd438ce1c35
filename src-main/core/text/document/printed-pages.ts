const NUMBER = String.raw`(?:[A-Z]{1,2}-)?\d{1,5}|[ivxl]{1,7}`
/** Alone, at one end of a running header, or in "Page 3 of 10" and "第 3 页". */
const PRINTED = new RegExp(
  String.raw`(?:\bpage |第 ?)(${NUMBER})(?!\w)|^\W*(${NUMBER})(?![\w.,])|(?<![\w.,-])(${NUMBER})\W*$`,
  'gi',
)
const ROMAN: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 }
/** A number is a page's if another page this near goes on counting from it. */
const NEAR = [-2, -1, 1, 2]

function numberIn(label: string): number {
  if (/\d/.test(label)) return Number(label.replace(/\D/g, ''))
  const digits = Array.from(label.toLowerCase(), (letter) => ROMAN[letter] ?? 0)
  return digits.reduce((sum, digit, i) => sum + (digit < (digits[i + 1] ?? 0) ? -digit : digit), 0)
}

const seriesOf = (label: string) => (/\d/.test(label) ? label.replace(/\d/g, '') : 'roman')

/** For each page, the number in its header or footer. */
export function printedNumbers(furniture: readonly { page: number; text: string }[]): Map<number, string> {
  const labelsOn = new Map<number, string[]>()
  for (const { page, text } of furniture) {
    const found = Array.from(text.matchAll(PRINTED), ([, named, opening, closing]) => named ?? opening ?? closing ?? '')
    labelsOn.set(page, [...(labelsOn.get(page) ?? []), ...found])
  }
  const isCounted = (page: number, label: string) =>
    NEAR.some((step) =>
      labelsOn
        .get(page + step)
        ?.some((other) => seriesOf(other) === seriesOf(label) && numberIn(other) === numberIn(label) + step),
    )
  return new Map(
    [...labelsOn].flatMap(([page, labels]) => {
      const label = labels.find((one) => isCounted(page, one))
      return label ? [[page, label] as const] : []
    }),
  )
}
