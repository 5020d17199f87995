"""Writes resources/chaffinch_resources/pretrained/model.npz.

usage: python -m tools.pretraining MAIL_DIRECTORY

MAIL_DIRECTORY holds `sources` and `present-day`. Run it again whenever the features change, and
raise the classifier's MODEL_VERSION.
"""

import sys
from pathlib import Path

import numpy as np

from chaffinch_engine.training.bundled import create_extractor
from tools.pretraining.corpus import read_fictional_sources, read_public_sources
from tools.pretraining.fitting import fit_pretrained_model, vectorize_source

OUTPUT_PATH = Path(__file__).parents[2] / "resources/chaffinch_resources/pretrained/model.npz"

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sources = [*read_public_sources(Path(sys.argv[1])), *read_fictional_sources()]
    matrices = [vectorize_source(source, create_extractor()) for source in sources]
    model = fit_pretrained_model(matrices)
    np.savez_compressed(OUTPUT_PATH, **model.to_arrays())
    print({source.name: matrix.shape[0] for source, matrix, _ in matrices})
    print(f"{len(model.indices):,} features and {len(model.centroid_is_spam)} centroids")
    print(f"{OUTPUT_PATH.stat().st_size:,} bytes")
