"""A Napoleonic wargame engine and rules laboratory.

>>> import sabretache as sb
>>> run = sb.simulate("meeting", n=100, seed=1, generals="drill")
>>> sum(run.wins.values()) + run.draws
100

`simulate`, `compare`, `sweep`, `balance`, `fight` and those of `odds` are the commands of the same
names. A `Game` goes one answer at a time, and `sabretache.pettingzoo` has it as an environment.
"""

from . import _native, odds
from ._choices import (
    Answer,
    Charge,
    Form,
    Go,
    Initiative,
    MoveCommander,
    Order,
    Pass,
    Question,
    Rally,
    Respond,
    Step,
    Target,
    Try,
)
from ._errors import ClusterError, InputError, InputWarning, Refusal
from ._game import Game, General, fight
from ._record import Record
from ._results import Balance, Comparison, Results, Simulation, Sweep
from ._scenario import Scenario
from ._studies import balance, compare, simulate, sweep
from ._table import Table
from ._view import Commander, Objective, Odds, Unit, View

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Balance",
    "Charge",
    "ClusterError",
    "Commander",
    "Comparison",
    "Form",
    "Game",
    "General",
    "Go",
    "Initiative",
    "InputError",
    "InputWarning",
    "MoveCommander",
    "Objective",
    "Odds",
    "Order",
    "Pass",
    "Question",
    "Rally",
    "Record",
    "Refusal",
    "Respond",
    "Results",
    "Scenario",
    "Simulation",
    "Step",
    "Sweep",
    "Table",
    "Target",
    "Try",
    "Unit",
    "View",
    "balance",
    "compare",
    "fight",
    "odds",
    "simulate",
    "sweep",
]
