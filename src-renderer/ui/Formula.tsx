import { useEffect, useRef } from 'react'

/** TeX as MathML, which the browser lays out itself. The source shows until then, and stays if it is not valid. */
export function Formula({ tex }: { tex: string }) {
  const host = useRef<HTMLSpanElement>(null)
  useEffect(() => {
    const element = host.current
    if (!element) return
    element.textContent = tex
    import('katex')
      .then(({ default: katex }) => {
        const drawn = document.createElement('span')
        katex.render(tex, drawn, { output: 'mathml', trust: false, strict: false, maxSize: 10, maxExpand: 200 })
        element.replaceChildren(drawn)
      })
      .catch(() => {})
  }, [tex])
  return <span ref={host} className="formula" />
}
