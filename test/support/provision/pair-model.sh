#!/usr/bin/env bash
# Makes a stand-in for a built-in reranker or entailment model from the same weights, where its ONNX repository cannot be downloaded.
set -euo pipefail
: "${2:?usage: pair-model.sh SOURCE FOLDER [SOURCE FOLDER]...}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
micromamba create -y -q -p "$work/env" -c conda-forge python=3.11 pip pytorch-cpu 'transformers<5' onnx sentencepiece protobuf
"$work/env/bin/python" -m pip install -q onnxruntime
while (($# > 1)); do
  ORT_DISABLE_TELEMETRY=1 "$work/env/bin/python" -W ignore "$(dirname "$0")/export_pair_model.py" "$1" "$2"
  shift 2
done
