#!/usr/bin/env bash
# Runs other people's clients and the A2A conformance kit against this checkout. See README.md here.
set -euo pipefail
outside=$(realpath "${1:?Give the folder that holds the outside code}")
cd "$(dirname "$0")/../.."
here=$PWD/test/outside

if [ -z "${IN_NAMESPACE:-}" ]; then
  # The kits register webhooks at example.com, so nothing but loopback may exist.
  IN_NAMESPACE=1 exec unshare --map-root-user --net "$here/run.sh" "$outside" "${@:2}"
fi
python3 -c 'import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 0x41))' # lo up

scratch=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$scratch"' EXIT
export PATH=$PWD/node_modules/node/bin:$PATH PINCITE_CHAT_MODEL=none PYTHONDONTWRITEBYTECODE=1 no_proxy='*' NO_PROXY='*'
sample=$PWD/resources/samples/supply-agreement.pdf
python=$outside/env/bin/python

node node_modules/vite/bin/vite.js build --logLevel error --ssr "$here/scripted-agent.ts" --outDir out/outside
PINCITE_HOME=$scratch/scripted node out/outside/scripted-agent.js 9001 2>"$outside/scripted.log" &
PINCITE_HOME=$scratch/open node out/cli/pincite.js serve --port 9002 --no-auth >"$outside/open.log" 2>&1 &
PINCITE_HOME=$scratch/guarded node out/cli/pincite.js serve --port 9003 --token sesame >"$outside/guarded.log" 2>&1 &
for port in 9001 9002 9003; do
  curl -fs --retry 30 --retry-connrefused --retry-delay 1 -o /dev/null "http://127.0.0.1:$port/.well-known/agent.json"
done

kit_1() (cd "$outside/tck-1.0" && "$python" run_tck.py --sut-host http://127.0.0.1:9001 --transport jsonrpc,http_json --level must)
kit_03() (cd "$outside/tck-0.3" && "$python" run_tck.py --sut-url http://127.0.0.1:9001/ --transports jsonrpc --category "$1")
kit_03_mandatory() { kit_03 mandatory; }
kit_03_capabilities() { kit_03 capabilities; }
sample_01() { PYTHONPATH=$outside/a2a-0.1/samples/python "$python" "$here/sample_client.py" http://127.0.0.1:9002 "$sample"; }
sdk_1() { "$python" "$here/sdk_1.py" http://127.0.0.1:9003 sesame "$sample"; }
sdk_03() { "$outside/env-0.3/bin/python" "$here/sdk_03.py" http://127.0.0.1:9003 sesame "$sample"; }
mcp() {
  export PINCITE_HOME=$scratch/mcp
  node out/cli/pincite.js add "$sample" && "$python" "$here/mcp_sdk.py" "$PWD/out/cli/pincite.js"
}

checks=("${@:2}")
[ ${#checks[@]} -gt 0 ] || checks=(kit_1 kit_03_mandatory kit_03_capabilities sample_01 sdk_1 sdk_03 mcp)
status=0
for check in "${checks[@]}"; do
  if "$check" >"$outside/$check.log" 2>&1 </dev/null; then echo "passed  $check"; else echo "FAILED  $check" && status=1; fi
done
exit $status
