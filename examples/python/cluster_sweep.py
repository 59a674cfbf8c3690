"""A sweep on a Dask cluster: the one at ADDRESS, or else worker processes on this machine.

pip install ".[dask]" pandas
python examples/python/cluster_sweep.py [BATTLES [ADDRESS]]
"""

import sys

import pandas as pd
from distributed import Client

import sabretache as sb

# Dask's local workers import this file, and must not run the sweep too.
if __name__ == "__main__":
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    with Client(*sys.argv[2:3]) as client:
        vary = {"breaking_point.radius": range(0, 41, 10), "shock.enabled": [True, False]}
        study = sb.sweep("meeting", vary, n=n, seed=1, client=client)
    print(study.verdict)
    print(pd.DataFrame(study.points)[[*vary, "win.Blue", "turns", "cascade_routs"]])
