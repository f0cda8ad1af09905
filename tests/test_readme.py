import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"


def test_the_library_example_plays_a_game_to_its_result(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README.read_text("utf-8"), re.DOTALL)
    names = {}
    exec(example, names)
    reason, last_line = capsys.readouterr().out.splitlines()
    assert names["game"].over
    assert "glory" in reason
    assert last_line.endswith(reason)
