"""FPS XML. No importer can be installed, so a real parser reads it, and their rules are asserted."""

from xml.etree import ElementTree

from .support import AUTHOR, FEW_TESTS, TITLE, WORDS, require, require_answers, suite


def fps() -> None:
    suite("problem.xml", "--format fps", *FEW_TESTS, *WORDS)
    root = ElementTree.parse("problem.xml").getroot()
    require(root.tag == "fps" and root.get("version") == "1.2", "QingdaoU takes version 1.2")
    [item] = root.findall("item")

    def texts(tag: str) -> list[str]:
        return [element.text or "" for element in item.findall(tag)]

    require(texts("title") == [TITLE] and texts("source") == [AUTHOR], "the words have changed")
    for tag, unit in (("time_limit", "ms"), ("memory_limit", "mb")):
        [limit] = item.findall(tag)
        require(limit.get("unit") == unit and texts(tag)[0].isdigit(), f"bad {tag}")
    for tag in ("description", "input", "output"):
        require(texts(tag)[0].strip() and "<script" not in texts(tag)[0], f"bad {tag}")
    for kind in ("sample", "test"):
        tags = [element.tag for element in item if element.tag.startswith(kind)]
        require(tags == [f"{kind}_input", f"{kind}_output"] * (len(tags) // 2), "not in pairs")
        require_answers(texts(f"{kind}_input"), texts(f"{kind}_output"))
    require(not item.findall("solution"), "Hydro would publish the solution")
