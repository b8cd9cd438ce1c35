import { Colour } from '../../src-main/contract/note'
import { t } from '../preferences'

const NAMES: Record<Colour, string> = {
  yellow: 'Highlight in yellow',
  green: 'Highlight in green',
  blue: 'Highlight in blue',
  pink: 'Highlight in pink',
}

export const Colours = ({ chosen, onChoose }: { chosen?: Colour; onChoose(colour: Colour): void }) => (
  <span className="colours">
    {Colour.options.map((colour) => (
      <button
        key={colour}
        type="button"
        className={`swatch ${colour}`}
        aria-label={t(NAMES[colour])}
        title={t(NAMES[colour])}
        aria-pressed={chosen && chosen === colour}
        onClick={() => onChoose(colour)}
      />
    ))}
  </span>
)
