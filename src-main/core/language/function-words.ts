import { fold } from './fold'

const words = (list: string): ReadonlySet<string> => new Set(fold(list).split(/\s+/))

// Words that carry grammar and no subject matter. They tell languages apart and are left out of queries.

export const ENGLISH = words(`a about after all also an and any are as at be been before being between both but by can
  could did do does during each for from had has have he her here him his how i if in into is it its many me much my no
  nor not of on or our s shall she should so some such t than that the their them then there these they this those to
  upon was we were what when where whether which while who whom whose why will with would you your`)

/** German, French, Spanish, Portuguese, Italian and Dutch, less any that is also an English word. */
export const OTHER_LATIN = words(`aber als auch auf aus bei beim bis das dass dem der des durch ein eine einem einen
  einer eines es für gibt haben hatte ich ihre im ist kann nach nicht noch oder sein seine sich sie sind über um und
  unter viele vom von wann waren warum welche welchem welchen welcher welches wem wen wer werden wie wieviel wird wo
  wodurch wofür womit wurde wurden zu zum zur au aux avec ce cette combien dans de du elle et il la le les ou où pas
  que quel quelle quelles quels qui quand sont sur un une cuál cuándo cuántos cómo del dónde el en fue las los por qué
  quién se una da dos foi não os qual quem uma che della di gli il quale sono een het hoe niet van voor welke zijn`)

/** German words that English spells the same way. They count as grammar only in a text known not to be English. */
export const FALSE_FRIENDS = words('am die den hat man mit war er')

const OTHER_SCRIPTS = words(`في من على إلى عن ما ماذا متى أين كيف كم هل لماذا أي هو هي التي الذي الذين كان كانت أن
  إن مع هذا هذه ذلك تلك تم قد أو ثم و بين عند يتم
  и в во на с по из к о от для что как кто где когда какой какая какие это ли
  的 了 是 在 和 与 及 或 有 被 把 为 对 于 从 由 之 其 也 都 就 而 并 这 那 这个 那个 这些 这种 他 她 它 他们 它们 我 你 个 一个 中
  吗 呢 吧 请 请问 什么 甚么 哪 哪个 哪些 哪里 哪儿 哪一 哪种 哪位 哪年 谁 何 何时 何处 如何 怎么 怎样 怎么样 为什么 为何 多少 几 多久
  是否 时候 会 将 所 以 地 得 着 过 叫 叫做 名字 可以
  の は が を に で と も へ や か です ます する した て た な いつ どこ 誰 どの`)

export const isFunctionWord = (folded: string) =>
  ENGLISH.has(folded) || OTHER_LATIN.has(folded) || OTHER_SCRIPTS.has(folded)
