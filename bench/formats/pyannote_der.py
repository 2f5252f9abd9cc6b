"""Prints pyannote.metrics' pooled DER, in percent, for a reference, a hypothesis and a UEM."""

import sys

from pyannote.database.util import load_rttm, load_uem
from pyannote.metrics.diarization import DiarizationErrorRate

references, hypotheses, regions = load_rttm(sys.argv[1]), load_rttm(sys.argv[2]), load_uem(sys.argv[3])
metric = DiarizationErrorRate()
for name, reference in references.items():
    metric(reference, hypotheses[name], uem=regions[name])
print(100 * abs(metric))
