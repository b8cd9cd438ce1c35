#!/usr/bin/env bash
# Makes a stand-in for the built-in reranker from the same weights, where its ONNX repository cannot be downloaded.
set -euo pipefail
target=${1:?usage: reranker-model.sh FOLDER}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
micromamba create -y -q -p "$work/env" -c conda-forge python=3.11 pip pytorch-cpu 'transformers<5' onnx
"$work/env/bin/python" -m pip install -q onnxruntime
ORT_DISABLE_TELEMETRY=1 "$work/env/bin/python" -W ignore "$(dirname "$0")/export_reranker.py" "$target"
