import { fold } from './fold'

const words = (list: string): ReadonlySet<string> => new Set(fold(list).split(/\s+/))

// Words that carry grammar and no subject matter. They tell languages apart and are left out of queries.

const ENGLISH = words(`a about after all also an and any are as at be been before being between both but by can
  could did do does during each for from had has have he her here him his how i if in into is it its many me much my no
  nor not of on or our s shall she should so some such t than that the their them then there these they this those to
  upon was we were what when where whether which while who whom whose why will with would you your`)

/** By ISO 639 code. Each list holds only for its own language: Dutch "van" and German "die" are words in English. */
export const IN_LATIN_LETTERS: Record<string, ReadonlySet<string>> & { en: typeof ENGLISH } = {
  en: ENGLISH,
  de: words(`aber als also am an auch auf aus bei beim bis das dass dem den der des die durch ein eine einem einen einer
    eines er es für gibt haben hat hatte ich ihre im in ist kann man mit nach nicht noch oder sein seine sich sie sind so
    über um und unter viele vom von wann war waren warum was welche welchem welchen welcher welches wem wen wer werden
    wie wieviel wird wo wodurch wofür womit wurde wurden zu zum zur`),
  fr: words(`à au aux avec ce cette combien comment d dans de des du elle en est et il l la le les ne on ou où par pas
    pour qu quand que quel quelle quelles quels qui quoi se sont sur un une`),
  es: words(`a al con cómo cuál cuándo cuánto cuántos de del dónde el en es fue la las lo los no o para por qué quién se
    su un una y`),
  pt: words(`a ao as com como da das de do dos e é em foi na não no o onde os para por qual quando quanto que quem se um
    uma`),
  it: words(`a al che chi come con cosa da dei del della di dove e è gli i il in l la le lo non per qual quale quando
    quanto si sono un una`),
  nl: words(`aan als bij dat de die dit een en er het hoe hoeveel ik in is met niet of om op te van voor waar wanneer was
    wat welke wie wordt zijn`),
}

const OTHER_SCRIPTS = words(`في من على إلى عن ما ماذا متى أين كيف كم هل لماذا أي هو هي التي الذي الذين كان كانت أن
  إن مع هذا هذه ذلك تلك تم قد أو ثم و بين عند يتم
  и в во на с по из к о от для что как кто где когда какой какая какие это ли
  的 了 是 在 和 与 及 或 有 被 把 为 对 于 从 由 之 其 也 都 就 而 并 这 那 这个 那个 这些 这种 他 她 它 他们 它们 我 你 个 一个 中
  吗 呢 吧 请 请问 什么 甚么 哪 哪个 哪些 哪里 哪儿 哪一 哪种 哪位 哪年 谁 何 何时 何处 如何 怎么 怎样 怎么样 为什么 为何 多少 几 多久
  是否 时候 会 将 所 以 地 得 着 过 叫 叫做 名字 可以
  の は が を に で と も へ や か です ます する した て た な いつ どこ 誰 どの`)

/** `latin` is the code of the language that the text's Latin letters are in. Other scripts speak for themselves. */
export const isFunctionWord = (folded: string, latin: string) =>
  OTHER_SCRIPTS.has(folded) || (IN_LATIN_LETTERS[latin]?.has(folded) ?? false)
