import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "pettingzoo.md"])
def test_the_code_on_a_page_runs_from_top_to_bottom(page, capsys):
    code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", (DOCS / page).read_text()))
    exec(code, {})  # noqa: S102
    assert len(capsys.readouterr().out.splitlines()) >= code.count("print(") > 0
