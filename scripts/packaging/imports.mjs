import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { compareVersions, needsOf } from './machine-code.mjs'

/** The libraries that a newly installed system has. */
const OF_THE_SYSTEM = {
  win32:
    /^(?:api-ms-win-[\w-]+|kernel32|ntdll|advapi32|user32|gdi32|shell32|shlwapi|ole32|ws2_32|crypt32|bcrypt|bcryptprimitives|iphlpapi|dnsapi|dbghelp|userenv|winmm)\.dll$/i,
  darwin: /^\/(?:usr\/lib|System\/Library)\//,
  linux: /^(?:lib(?:c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)|ld-linux-x86-64)\.so\.\d$/,
}
/** It comes with a graphics driver. Without one, llama.cpp runs on the processor. */
const OF_A_DRIVER = /^(?:libvulkan\.so\.1|vulkan-1\.dll)$/i
/** Where ONNX Runtime does not load, its WASM build serves. Where llama.cpp or its Node does not, a model server can. */
const MAY_NEED_NEWER = /^(?:onnxruntime-node|node(?=[\\/]bin[\\/]node$)|@node-llama-cpp[\\/]mac-[\w-]+)[\\/]/

/**
 * Why these binaries would not load on the oldest clean system of a target. `supplied` names libraries that the
 * installer is to add beside whatever imports them.
 */
export function importFaults(modules, binaries, { os, oldest: promised }, supplied = []) {
  return binaries.flatMap((path) => {
    const { imports, oldest } = needsOf(readFileSync(join(modules, path)), os)
    // Elsewhere a binary carries the way to its libraries.
    const reachable = os === 'win32' ? readdirSync(dirname(join(modules, path))) : binaries.map((one) => basename(one))
    const shipped = new Set([...reachable, ...supplied].map((name) => name.toLowerCase()))
    const lacking = imports
      .filter((name) => !OF_THE_SYSTEM[os].test(name) && !shipped.has(basename(name).toLowerCase()))
      .filter((name) => !(path.includes('vulkan') && OF_A_DRIVER.test(name)))
    const isTooNew = oldest && compareVersions(oldest, promised) > 0 && !MAY_NEED_NEWER.test(path)
    return [
      ...lacking.map((name) => `${path} imports ${name}, which is neither shipped nor part of the system`),
      ...(isTooNew ? [`${path} needs version ${oldest} of its system, and ${promised} is promised`] : []),
    ]
  })
}
