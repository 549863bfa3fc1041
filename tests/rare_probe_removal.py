"""A pytest plugin for `make coverage`, which makes SlipCover take its probes out less often.

Each removal scans every loaded module. By default that happens after 50 hits, and takes a tenth of the run.
SlipCover's `--threshold` does not reach pytest-xdist's workers.
"""

from slipcover import pytest_plugin

HITS_BEFORE_A_REMOVAL = 200_000

if pytest_plugin._slipcover_instance:
    pytest_plugin._slipcover_instance.d_miss_threshold = HITS_BEFORE_A_REMOVAL
