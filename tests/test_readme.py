import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], names)
    assert names["game"].snapshot()["heroes"]["sam"]["at"] == "m22"


def test_every_page_is_linked_and_every_link_leads_to_a_file():
    pages = sorted((ROOT / "docs").rglob("*.md"))
    assert [page.name for page in pages if page.relative_to(ROOT).as_posix() not in README] == []
    for page in [*ROOT.glob("*.md"), *pages]:
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
