import { expect, test } from 'vitest'
import { actorsIn, misplacedParty } from '../../src-main/core/check/roles'

const CONTRACT =
  'Petrel may end the hire. Fulmar shall insure the boat. The skipper must sign. The mate may steer. 甲方应当付款。乙方不得转租。'
const actors = new Set(actorsIn(CONTRACT))

test.each([
  ['Fulmar may end the hire.', 'Petrel may end the hire on notice to Fulmar.', ['fulmar', 'petrel']],
  ['The mate must sign the log.', 'The skipper must sign the log.', ['mate', 'skipper']],
  ['Later, Auk bought Tern.', 'In June, Tern bought Auk.', ['auk', 'tern']],
  ['乙方应向甲方支付租金。', '甲方应当向乙方支付租金。', ['乙方', '甲方']],
  ['Petrel can end the hire.', 'Petrel may end the hire on notice to Fulmar.', null],
  ['Fulmar is paid by Petrel.', 'Petrel shall pay Fulmar.', null],
  ['Fulmar may end the hire.', 'Either party may end the hire on notice to Petrel.', null],
  ['Fulmar shall share the cost.', 'Petrel and Fulmar shall share the cost.', null],
  ['甲方须向乙方支付租金。', '甲方应当向乙方支付租金。', null],
])('"%s" against "%s" misplaces %j', (claim, source, parties) => {
  expect(misplacedParty(claim, source, actors)).toEqual(parties)
})
