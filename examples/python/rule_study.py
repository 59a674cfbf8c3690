"""What a house rule does to the game, as a verdict and a plot.

pip install . pandas matplotlib
python examples/python/rule_study.py [BATTLES]
"""

import sys

import matplotlib.pyplot as plt
import pandas as pd

import sabretache as sb

UNNERVING = {
    "name": "Unnerving",
    "when": "charged",
    "enemy": {"arm": "cavalry"},
    "test": {"dice": "d6", "at_least": 4},
    "fail": {"disordered": True},
}

n = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
study = sb.compare("meeting", {"house_rule": [UNNERVING]}, n=n, seed=1)
print(study.verdict)

metrics = pd.DataFrame(study.metrics).set_index("metric")
shown = metrics.loc[["turns", "charges", "melee_rounds", "squares_formed", "routs", "men_lost"]]
percent = shown[["difference", "low", "high"]].div(shown["base"], axis="index") * 100

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
errors = [percent["difference"] - percent["low"], percent["high"] - percent["difference"]]
left.errorbar(percent["difference"], percent.index, xerr=errors, fmt="o")
left.axvline(0, color="grey")
left.set(title="What Unnerving changes", xlabel="percent, with its 95% interval")

charges = pd.DataFrame(study.battles)[["base.charges", "changed.charges"]]
right.hist(charges, bins=range(charges.max().max() + 2), label=["without", "with"], histtype="step")
right.set(title="Charges in a battle", ylabel="battles")
right.legend()
figure.savefig("unnerving.png")
print("Wrote unnerving.png")
