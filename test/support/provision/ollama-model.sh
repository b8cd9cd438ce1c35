#!/usr/bin/env bash
# Puts smollm2:135m into a models folder of the tests' own: by `ollama pull`, or else from its publisher's weights.
set -euo pipefail
ollama=${1:?usage: ollama-model.sh OLLAMA FOLDER}
export OLLAMA_MODELS=${2:?} OLLAMA_NO_CLOUD=1
port=$(node -e "const s = require('net').createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close() })")
export OLLAMA_HOST=127.0.0.1:$port
work=$(mktemp -d)
mkdir -p "$OLLAMA_MODELS" "$work/model"
"$ollama" serve >"$work/log" 2>&1 &
trap 'kill $!; rm -rf "$work"' EXIT
for _ in $(seq 100); do "$ollama" list >/dev/null 2>&1 && break || sleep 0.3; done

import_weights() {
  cd "$work/model"
  for file in config.json generation_config.json model.safetensors tokenizer.json tokenizer_config.json special_tokens_map.json; do
    curl -fsSL --retry 3 -O "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main/$file"
  done
  cat >Modelfile <<'MODELFILE'
FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
MODELFILE
  "$ollama" create smollm2:135m -q q8_0 2>"$work/create" || { tail -n 1 "$work/create" >&2 && false; }
}

if ! "$ollama" pull smollm2:135m 2>/dev/null; then import_weights; fi
touch "$OLLAMA_MODELS/ready"
